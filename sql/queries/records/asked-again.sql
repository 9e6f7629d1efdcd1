-- ClickHouse. The payload and time of each approved request whose payload had been rejected in another, shortly before.
-- The dates reach a day further each way, as the window's are local.
WITH rejected AS (
  SELECT asking, at
  FROM facts
  WHERE gate IN {gates:Array(String)} AND status = 'rejected' AND asking != 0
    AND utcDay BETWEEN {from:Date} - 1 - toInt32(ceil({rejectionStands:UInt64} / 86400000)) AND {to:Date} + 1
)
SELECT approved.asking, approved.at
FROM (
  SELECT asking, at
  FROM facts
  WHERE gate IN {gates:Array(String)} AND status = 'approved' AND utcDay BETWEEN {from:Date} - 1 AND {to:Date} + 1
) AS approved
ASOF JOIN rejected
ON approved.asking = rejected.asking AND approved.at > rejected.at
WHERE dateDiff('millisecond', rejected.at, approved.at) <= {rejectionStands:UInt64}
