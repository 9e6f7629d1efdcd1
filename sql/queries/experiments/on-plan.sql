-- ClickHouse. How many answers on these card versions were given on the card that one plan assigned.
SELECT
  count() AS answers,
  countIf({{covered}} AND cardVersion = {arms:Array(String)}[{{assignedArm}}]) AS onPlan
FROM facts
WHERE {{scope}} AND cardVersion IN {versions:Array(String)} AND outcome != ''
