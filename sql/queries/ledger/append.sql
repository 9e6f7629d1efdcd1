-- Postgres. Appends entries after position $1, or nothing when the log does not end there.
-- Each column arrives as one text with a line for each entry: no value can hold a newline, and
-- splitting costs far less than quoting an array of JSON.
WITH turn AS MATERIALIZED (SELECT pg_advisory_xact_lock(hashtext('gatewatch:ledger')))
INSERT INTO ledger (
  position, received_at, at, event_key, batch_key, gate, request_id, type, source, digest, nodes, salt, body
)
SELECT
  $1::bigint + number,
  $2::timestamptz,
  at::timestamptz,
  event_key::uuid,
  batch_key::uuid,
  gate,
  request_id,
  type,
  source,
  decode(digest, 'hex'),
  decode(nodes, 'hex'),
  decode(salt, 'hex'),
  body
FROM turn, unnest(
  string_to_array($3, E'\n', ''),
  string_to_array($4, E'\n', ''),
  string_to_array($5, E'\n', ''),
  string_to_array($6, E'\n', ''),
  string_to_array($7, E'\n', ''),
  string_to_array($8, E'\n', ''),
  string_to_array($9, E'\n', ''),
  string_to_array($10, E'\n', ''),
  string_to_array($11, E'\n', ''),
  string_to_array($12, E'\n', ''),
  string_to_array($13, E'\n', '')
) WITH ORDINALITY AS entry (
  at, event_key, batch_key, gate, request_id, type, source, digest, nodes, salt, body, number
)
WHERE $1::bigint = (SELECT coalesce(max(position), 0) FROM ledger)
