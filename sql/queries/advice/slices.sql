-- ClickHouse. Time and catching by place in a sitting, and by the hour of the decision.
SELECT slice.1 AS by, slice.2 AS start, count() AS decisions,
  quantileExactInclusive(0.5)(readSeconds) AS medianReadSeconds,
  sum(caught) AS caught, sum(missed) AS missed
FROM ({{sittings}})
ARRAY JOIN [
  ('position', toUInt32(roundDown(place, {places:Array(UInt32)}))),
  ('hour', toUInt32(assumeNotNull(decidedHour)))
] AS slice
GROUP BY by, start
ORDER BY start
SETTINGS prefer_column_name_to_alias = 1
