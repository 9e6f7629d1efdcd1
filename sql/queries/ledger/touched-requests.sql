-- Postgres. The requests whose facts depend on the entries after $1 up to $2, optionally of one gate.
-- A decision made in a batch also changes the share of time of the others in that batch.
WITH entries AS (
  SELECT gate, request_id, batch_key
  FROM ledger
  WHERE position > $1 AND position <= $2 AND request_id IS NOT NULL AND ($3::text IS NULL OR gate = $3)
)
SELECT gate, request_id AS "requestId" FROM entries
UNION
SELECT gate, request_id FROM ledger
WHERE batch_key = ANY (ARRAY(SELECT DISTINCT batch_key FROM entries WHERE batch_key IS NOT NULL))
