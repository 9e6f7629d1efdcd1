-- ClickHouse. For each of these requests, the fewest erasures that any stored row of it reflects.
SELECT gate, requestId, min(erasures) AS fewest
FROM request_index
WHERE (gate, requestId) IN arrayZip({gates:Array(String)}, {requestIds:Array(String)})
GROUP BY gate, requestId
