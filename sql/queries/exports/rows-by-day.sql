-- ClickHouse. How many rows an export has on each day, and which are undecided canaries.
SELECT
  day,
  count() AS rows,
  groupUniqArrayIf([gate, requestId], planted AND testState = 'pending') AS undecided
FROM facts
WHERE {{where}}
GROUP BY day
ORDER BY day
