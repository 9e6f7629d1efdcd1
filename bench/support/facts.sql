-- Simulated facts for gate-0, spread evenly over the last {days} days, as the fold would write them.
INSERT INTO fact_versions (
  gate, utcDay, requestId, version, lead, at, day, hour, action, route, status, resolvedBy, triggers, amount, currency,
  asking, testKind, template, testState, reviewer, cardVersion, outcome, decidedAt, decidedHour, readSeconds, elapsedSeconds,
  requests, gated, decisions, approvals, rejects, timedApprovals, tooFast, passed, caught, missed,
  cards, neededMs, timedCards, timedNeededMs, spentMs
)
WITH
  fromUnixTimestamp64Milli({end:Int64} - toInt64((1 - number / {total:UInt64}) * {days:UInt32} * 86400000), 'UTC') AS time,
  cityHash64(number, 1) % 20 = 0 AS isTest,
  cityHash64(number, 2) % 100 < if(isTest, 60, 6) AS stopped,
  round(12 * exp(0.6 * randNormal(0, 1)), 3) AS seconds,
  NOT isTest AND NOT stopped AS approved
SELECT
  'gate-0', toDate(time), concat('req_', lower(hex(cityHash64(number)))), {version:UInt64}, true, time, toDate(time), toHour(time),
  {actions:Array(String)}[1 + cityHash64(number, 3) % 6], 'gate', if(stopped, 'rejected', 'approved'), 'human', ['over_ceiling'],
  cityHash64(number, 4) % 90000 / 100, 'USD',
  if(isTest, 0, cityHash64(number, 7)), if(isTest, 'bad', ''), if(isTest, concat('template-', toString(number % 12)), ''), if(isTest, if(stopped, 'caught', 'missed'), ''),
  1 + cityHash64(number, 5) % 20, if(number % 2, 'v1', 'v2'), if(stopped, 'reject', 'approve'),
  time + toIntervalSecond(90), toHour(time), seconds, if(isTest, NULL, round(seconds + cityHash64(number, 6) % 1200000 / 1000, 3)),
  NOT isTest, NOT isTest, NOT isTest, approved, NOT isTest AND stopped, approved, approved AND seconds < 5, approved,
  isTest AND stopped, isTest AND NOT stopped,
  1, 22000, 1, 22000, seconds * 1000
FROM numbers({total:UInt64})
WHERE number % {every:UInt32} = 0
