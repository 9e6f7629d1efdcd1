-- ClickHouse. One page of the matching requests, newest first, and how many match in all.
SELECT gate, requestId, time, total
FROM (
  SELECT gate, requestId, toUnixTimestamp64Milli(any(at)) AS time, count() OVER () AS total
  FROM facts
  WHERE {{where}}
  GROUP BY gate, requestId
)
WHERE (time, gate, requestId) < ({afterTime:Int64}, {afterGate:String}, {afterId:String})
ORDER BY time DESC, gate DESC, requestId DESC
LIMIT {limit:UInt32}
