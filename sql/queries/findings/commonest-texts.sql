-- ClickHouse. The commonest hashes in an array column, each with a request from which its words can be read.
SELECT gate, key, count() AS rows, min(day) AS firstDay, max(day) AS lastDay, argMax(requestId, at) AS requestId
FROM facts
ARRAY JOIN {{column}} AS key
WHERE {{scope}}
GROUP BY gate, key
ORDER BY rows DESC, key
LIMIT {most:UInt32} BY gate
SETTINGS prefer_column_name_to_alias = 1
