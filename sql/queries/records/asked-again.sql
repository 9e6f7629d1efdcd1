-- ClickHouse. Approved requests whose action and payload had been rejected in another, shortly before.
SELECT approved.gate AS gate, approved.requestId AS requestId, rejected.requestId AS rejectedId
FROM (
  SELECT gate, requestId, at, asking
  FROM request_index FINAL
  WHERE gate IN {gates:Array(String)} AND answer = 'approved' AND {{among}}
) AS approved
ASOF JOIN (
  SELECT gate, requestId, at, asking
  FROM request_index FINAL
  WHERE gate IN {gates:Array(String)} AND answer = 'rejected' AND {{rejectedAmong}}
) AS rejected
ON approved.gate = rejected.gate AND approved.asking = rejected.asking AND approved.at > rejected.at
WHERE dateDiff('millisecond', rejected.at, approved.at) <= {rejectionStands:UInt64}
