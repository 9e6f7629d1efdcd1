/** A summary and a description for routes. One that is not here is named after its handler. */
export const SUMMARIES: Record<string, [summary: string, description?: string]> = {
  'POST /v1/events': [
    'Report events',
    'One object, an array or NDJSON, plain or gzipped: up to 5,000 events and 16 MiB. Events may come in any order, twice or late. A call is stored whole or not at all, and is answered after the commit. 409 means that an id came again with other content.',
  ],
  'POST /v1/decisions': [
    'Report whole decisions',
    'The same bodies, limits and answer as for events. Each decision becomes events whose ids derive from its content, so sending it again adds nothing.',
  ],
  'GET /v1/metrics': [
    'Rates and times',
    'Answers `{ position, from, to, timeZone, rows }`. A rate is `{ count, of, value, low, high }`, with a 95% interval. A spread is `{ of, p10, p50, p90 }` in seconds. Null is unknown.',
  ],
  'GET /v1/gates': ['List gates', 'Answers `{ gates, freshness }`.'],
  'GET /v1/findings': ['Findings', "Answers `{ findings }`, judged as of the window's end."],
  'GET /v1/requests': ['Search requests', 'Answers `{ requests, total, next }`, newest first.'],
  'GET /v1/gates/{gate}/requests/{requestId}': [
    "One request's record",
    'Its events, exceptions and the card as shown.',
  ],
  'GET /v1/exceptions': ['Count exceptions by kind'],
  'GET /v1/compare': ['Compare two card versions'],
  'POST /v1/imports': [
    'Import a file',
    'The body is a CSV, TSV, xlsx, JSON or NDJSON file. All of it is checked before any is stored. Importing it again adds nothing.',
  ],
  'GET /v1/exports/requests': ['Export requests', 'A row for each reviewer of each request.'],
  'GET /v1/exports/metrics': ['Export metrics'],
  'GET /v1/exports/evals': ['Export edits and rejections for evals', 'Tests are never included.'],
  'POST /v1/gates/{gate}/canaries/claim': [
    'Claim the canaries that are due',
    'Empty until the gate is armed.',
  ],
  'POST /v1/log/key': [
    'Replace the signing key',
    'Adopts the key that this server holds, or a new one if it holds none. 409 while it holds the old one.',
  ],
  'GET /v1/log/key': ["The log's verifier key", 'Text, in the C2SP signed-note format.'],
  'GET /v1/log/checkpoint': ['The signed checkpoint', 'Text, in the C2SP tlog-checkpoint format.'],
  'GET /v1/log/entries': ['Entries of the log'],
  'GET /v1/me': ['Who this key is'],
  'GET /v1/openapi.json': ['This API as OpenAPI'],
  'GET /metrics': ['Prometheus metrics'],
  'GET /healthz': ['Whether calls can be served'],
};

/** Routes are grouped by their controller's name, but for these. */
export const GROUPS: Record<string, string> = {
  Arming: 'Canaries',
  Library: 'Canaries',
  Compare: 'Experiments',
  Planner: 'Experiments',
  Plans: 'Experiments',
  Health: 'Service',
  OpenApi: 'Service',
  Prometheus: 'Service',
  Rebuild: 'Service',
};
