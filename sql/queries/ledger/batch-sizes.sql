-- Postgres. How many requests each of these clicks decided.
SELECT batch_key AS "batchKey", count(DISTINCT request_id) AS size
FROM ledger
WHERE batch_key = ANY ($1::uuid[])
GROUP BY batch_key
