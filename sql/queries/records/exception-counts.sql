-- ClickHouse. How many requests have each kind of exception.
SELECT kind, uniqExact(gate, requestId) AS count
FROM (SELECT gate, requestId, {{exceptions}} AS kinds FROM facts WHERE {{where}})
ARRAY JOIN kinds AS kind
GROUP BY kind
ORDER BY count DESC, kind
