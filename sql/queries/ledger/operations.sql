-- Postgres. The latest operations of some types, for one gate or for none.
SELECT position, (date_part('epoch', received_at) * 1000)::bigint AS "receivedAt", source, salt IS NULL AS erased, body
FROM ledger
WHERE source = 'gatewatch' AND type = ANY ($1) AND (gate = $2 OR ($2::text IS NULL AND gate IS NULL))
-- The addition keeps the planner from walking the whole log backwards by its primary key.
ORDER BY position + 0 DESC
LIMIT $3
