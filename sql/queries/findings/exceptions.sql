-- ClickHouse. How many requests of each gate have each kind of exception.
SELECT gate, arrayJoin({{exceptions}}) AS kind, count() AS count
FROM facts
WHERE {{scope}} AND lead
GROUP BY gate, kind
ORDER BY count DESC, kind
