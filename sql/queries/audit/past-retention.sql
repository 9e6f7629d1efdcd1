-- Postgres. The requests of gate $1 whose last event was before $2, and that hold anything not yet erased.
SELECT gate, request_id AS "requestId"
FROM ledger
WHERE gate = $1 AND request_id IS NOT NULL
GROUP BY gate, request_id
HAVING max(at) FILTER (WHERE source <> 'gatewatch') < $2
  AND max(position) FILTER (WHERE type <> 'content_erased')
    > coalesce(max(position) FILTER (WHERE type = 'content_erased' AND body NOT LIKE '%"of":"person"%'), 0)
