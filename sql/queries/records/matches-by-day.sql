-- ClickHouse. How many requests match on each day, newest first. A request's rows all share one day.
SELECT utcDay, uniqExact(cityHash64(gate, requestId)) AS requests
FROM facts
WHERE {{where}}
GROUP BY utcDay
ORDER BY utcDay DESC
