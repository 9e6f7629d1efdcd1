export type FieldKind =
  'id' | 'name' | 'text' | 'time' | 'clock' | 'amount' | 'number' | 'flag' | 'word' | 'json' | 'list';

export interface FieldSpec {
  label: string;
  kind: FieldKind;
  /** Other headers that mean this field, the likeliest first. */
  also: string[];
}

const field = (label: string, kind: FieldKind, also = ''): FieldSpec => ({
  label,
  kind,
  also: also.split(' ').filter(Boolean),
});

/** What a column of a file can hold. */
export const FIELDS = {
  gate: field('Gate', 'name', 'gate_name queue queue_name'),
  requestId: field('Request id', 'id', 'approval_id decision_id request'),
  action: field('Action', 'name', 'action_type action_name tool tool_name operation'),
  outcome: field('Outcome', 'word', 'decision verdict result resolution status'),
  reviewer: field(
    'Reviewer',
    'name',
    'reviewer_name reviewer_email reviewer_id approver approver_name approver_email approver_id reviewed_by decided_by approved_by',
  ),
  decidedAt: field(
    'Decided at',
    'time',
    'decided decided_on decision_at decision_date reviewed_at resolved_at responded_at approved_at timestamp datetime date',
  ),
  decidedTime: field('Time of day decided', 'clock', 'decision_time time'),
  requestedAt: field(
    'Requested at',
    'time',
    'requested requested_on request_time created_at created submitted_at',
  ),
  shownAt: field('Shown at', 'time', 'shown viewed_at opened_at displayed_at'),
  executedAt: field('Executed at', 'time'),
  undoneAt: field('Undone at', 'time', 'reverted_at reversed_at'),
  expiresAt: field('Expires at', 'time'),
  readSeconds: field('Seconds on the card', 'number', 'seconds_on_card review_seconds'),
  readMs: field('Milliseconds on the card', 'number', 'review_ms'),
  amount: field('Amount', 'amount'),
  currency: field('Currency', 'name', 'currency_code ccy'),
  reason: field('Reason', 'text', 'reason_text rejection_reason comment comments note notes'),
  reasonCode: field('Reason code', 'name'),
  cardVersion: field('Card version', 'name'),
  cardContent: field('Card content', 'text', 'card_text'),
  cardMediaType: field('Card media type', 'name'),
  cardEncoding: field('Card encoding', 'word'),
  cardElements: field('Card elements (JSON)', 'json'),
  knownBad: field('Known bad (no: a known-good control)', 'flag'),
  canary: field('Known bad (no: a real request)', 'flag', 'is_canary'),
  testKind: field('Test kind (bad or good)', 'word'),
  template: field('Test template', 'name', 'test_template item'),
  defectField: field('Test defect field', 'name', 'test_defect_field'),
  payload: field('Payload', 'json'),
  editedPayload: field('Edited payload', 'json'),
  facts: field('Facts', 'json'),
  refs: field('Business ids', 'list', 'ref reference'),
  triggers: field('Triggers', 'list', 'trigger'),
  tags: field('Tags', 'list', 'tag'),
  eligible: field('Eligible reviewers', 'list'),
  route: field('Route', 'word'),
  by: field('Kind of decider', 'word'),
  scope: field('Scope', 'word'),
  reversible: field('Reversible', 'flag'),
  requester: field('Requester', 'name', 'requested_by'),
  agentName: field('Agent name', 'name'),
  agentVersion: field('Agent version', 'name'),
  quorum: field('Quorum', 'number'),
  supersedes: field('Supersedes', 'id'),
  batchId: field('Batch id', 'id'),
  timing: field('Timing (date_only)', 'word'),
  id: field('Id', 'id', 'event_id'),
  type: field('Event type', 'word', 'event_type event'),
  at: field('Event time', 'time', 'occurred_at'),
  surface: field('Event surface', 'name'),
  then: field('After expiry', 'word'),
  actor: field('Undone by', 'name'),
  count: field('Tallied count', 'number'),
};

export type Field = keyof typeof FIELDS;

export const FIELD_NAMES = Object.keys(FIELDS) as Field[];

/** A header or a keyword without its case, spacing and punctuation. */
export const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export interface Match {
  field: Field;
  /** 0 for the field's own name; higher is less likely. */
  rank: number;
}

const MATCHES = new Map<string, Match>(
  FIELD_NAMES.flatMap((name) =>
    [name, ...FIELDS[name].also].map((header, rank) => [bare(header), { field: name, rank }] as const),
  ),
);

/** What a header says in brackets or as its last word: a currency, or UTC. */
export const unitOf = (header: string): string | undefined =>
  /[([]\s*(\p{Sc}|[a-z]{3})\s*[)\]]\s*$|[\s_](utc)\s*$/iu.exec(header)?.slice(1).find(Boolean)?.toUpperCase();

export function matchOf(header: string): Match | undefined {
  const match = MATCHES.get(bare(header));
  const unit = unitOf(header);
  if (match || !unit) return match;
  const beforeUnit = MATCHES.get(bare(header.slice(0, header.toUpperCase().lastIndexOf(unit))));
  const kind = beforeUnit && FIELDS[beforeUnit.field].kind;
  // Any other unit, such as a zone's abbreviation, would change what the values mean.
  return (unit === 'UTC' ? kind === 'time' || kind === 'clock' : kind === 'amount') ? beforeUnit : undefined;
}
