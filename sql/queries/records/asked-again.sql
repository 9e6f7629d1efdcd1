-- ClickHouse. Approved requests whose action and payload had been rejected in another, shortly before.
-- The dates reach a day further each way, as the window's are local.
SELECT approved.gate AS gate, approved.requestId AS requestId
FROM (
  SELECT gate, requestId, at, asking
  FROM request_index FINAL
  WHERE gate IN {gates:Array(String)} AND answer = 'approved'
    AND toDate(at) BETWEEN {from:Date} - 1 AND {to:Date} + 1
) AS approved
ASOF JOIN (
  SELECT gate, at, asking FROM request_index FINAL WHERE gate IN {gates:Array(String)} AND answer = 'rejected'
) AS rejected
ON approved.gate = rejected.gate AND approved.asking = rejected.asking AND approved.at > rejected.at
WHERE dateDiff('millisecond', rejected.at, approved.at) <= {rejectionStands:UInt64}
