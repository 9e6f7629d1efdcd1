-- ClickHouse. The median words on each action's real cards, week by week.
SELECT
  action,
  toString(toMonday(day)) AS week,
  quantileExactInclusive(0.5)(cardWords) AS medianWords
FROM facts
WHERE {{scope}} AND action != '' AND testKind = '' AND cardWords IS NOT NULL
GROUP BY action, week
ORDER BY action, week
