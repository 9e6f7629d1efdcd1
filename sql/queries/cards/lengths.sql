-- ClickHouse. The mean words on each action's real cards, week by week.
SELECT
  action,
  toString(toMonday(day)) AS week,
  avg(cardWords) AS meanWords
FROM facts
WHERE {{scope}} AND action != '' AND testKind = '' AND cardWords IS NOT NULL
GROUP BY action, week
ORDER BY action, week
