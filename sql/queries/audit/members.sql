-- Postgres. The requests of gate $1 with an event from $2 until $3, among the first $4 entries.
SELECT request_id AS "requestId", max(position) - 1 AS "lastIndex"
FROM ledger
WHERE gate = $1 AND request_id IS NOT NULL AND position <= $4
GROUP BY request_id
HAVING bool_or(source <> 'gatewatch' AND at >= $2 AND at < $3)
ORDER BY 2
