-- ClickHouse. How many rows an export has on each day, which are undecided canaries,
-- and the first of those that were approved after a rejection.
SELECT
  day,
  count() AS rows,
  groupUniqArrayIf([gate, requestId], planted AND testState = 'pending') AS undecided,
  groupUniqArrayIf({{most}})([gate, requestId], has({{exceptions}}, 'approved_after_rejection')) AS askedAgain
FROM facts
WHERE {{where}}
GROUP BY day
ORDER BY day
