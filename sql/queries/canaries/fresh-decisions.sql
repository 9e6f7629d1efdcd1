-- Postgres. The latest requests of a gate that were decided live, after position $2 up to $3 and since time $4.
-- An import, or a backlog sent after an outage, is too old to count, so neither causes a burst of canaries.
SELECT gate, request_id AS "requestId"
FROM ledger
WHERE position > $2 AND position <= $3 AND gate = $1 AND type = 'decided' AND source = 'api' AND at >= $4
GROUP BY gate, request_id
ORDER BY max(position) DESC
LIMIT 1000
