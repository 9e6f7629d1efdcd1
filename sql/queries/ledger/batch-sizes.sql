-- Postgres. For each request of these batches, how many requests its click decided.
-- Decisions over five minutes apart were not one click, though a gate gave them one id.
SELECT batch_key AS "batchKey", request_id AS "requestId", count(*) OVER click AS size
FROM (
  SELECT batch_key, request_id, min(at) AS at FROM ledger WHERE batch_key = ANY ($1::uuid[]) GROUP BY 1, 2
) AS decided
WINDOW click AS (
  PARTITION BY batch_key ORDER BY at RANGE BETWEEN '5 minutes' PRECEDING AND '5 minutes' FOLLOWING
)
