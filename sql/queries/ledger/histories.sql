-- Postgres. Every entry of the given requests, for as many of the first requests as fit in $3 bytes
-- and always for one.
WITH sized AS (
  SELECT wanted.number, entry.*, sum(octet_length(entry.body)) OVER (ORDER BY wanted.number) AS bytes
  FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS wanted (gate, request_id, number)
  CROSS JOIN LATERAL (
    SELECT position, received_at, source, batch_key, salt IS NULL AS erased, body
    FROM ledger
    WHERE request_id = wanted.request_id AND gate = wanted.gate
    -- Keeps this an index lookup for each request, whatever the statistics say.
    OFFSET 0
  ) AS entry
)
SELECT
  number::integer,
  position,
  (date_part('epoch', received_at) * 1000)::bigint AS "receivedAt",
  source,
  erased,
  batch_key AS "batchKey",
  body
FROM sized
WHERE bytes <= $3 OR number = (SELECT min(number) FROM sized)
