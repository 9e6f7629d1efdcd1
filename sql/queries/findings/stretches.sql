-- ClickHouse. Time and catching early and late in sittings, for each person and action.
WITH
  transform(gate, {gates:Array(String)}, {longestSittings:Array(Float64)}, 20.) AS longest,
  log(greatest(assumeNotNull(readSeconds), 0.1)) AS logSeconds
SELECT gate, toString(reviewer) AS reviewer, action, place > {earlyDecisions:UInt32} AS late,
  count() AS decisions,
  count(readSeconds) AS timed,
  sumIf(logSeconds, readSeconds IS NOT NULL) AS sumOfLogs,
  sumIf(logSeconds * logSeconds, readSeconds IS NOT NULL) AS sumOfSquaredLogs,
  sum(caught) AS caught,
  sum(missed) AS missed,
  countIf(place = floor(longest) + 1) AS longSittings,
  countIf(place > longest) AS pastLimit
FROM ({{sittings}})
GROUP BY gate, reviewer, action, late
SETTINGS prefer_column_name_to_alias = 1
