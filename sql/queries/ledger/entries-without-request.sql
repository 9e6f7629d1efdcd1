-- Postgres. Tallies and operations after $1 up to $2, optionally of one gate.
SELECT position, (date_part('epoch', received_at) * 1000)::bigint AS "receivedAt", source, salt IS NULL AS erased, body
FROM ledger
WHERE position > $1 AND position <= $2 AND request_id IS NULL AND ($3::text IS NULL OR gate = $3)
ORDER BY position
