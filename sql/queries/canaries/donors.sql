-- ClickHouse. The latest real requests of an action that went to a person.
SELECT gate, requestId
FROM facts
WHERE gate = {gate:String} AND utcDay >= {since:Date} AND action = {action:String}
  AND lead AND gated = 1
ORDER BY at DESC
LIMIT 200
