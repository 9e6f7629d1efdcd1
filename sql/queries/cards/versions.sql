-- ClickHouse. When each version of each action's card was in use, and how long it is. Oldest first.
SELECT
  action,
  cardVersion AS version,
  toString(min(day)) AS firstDay,
  toString(max(day)) AS lastDay,
  quantileExactInclusiveOrNull(0.5)(cardWords) AS medianWords
FROM facts
WHERE {{scope}} AND action != '' AND cardVersion != '' AND testState != 'pending'
GROUP BY action, cardVersion
ORDER BY min(at), cardVersion
