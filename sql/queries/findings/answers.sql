-- ClickHouse. Each person's answers to bad tests in order of time, 1 for a catch.
-- A test whose defect was hidden says nothing of them, and one without an exact time has no place in the order.
SELECT gate, reviewer, arrayMap(answer -> answer.3, arraySort(groupArray((decidedAt, requestId, caught)))) AS answers
FROM facts
WHERE {{scope}} AND caught + missed > missedUnshown AND decidedAt IS NOT NULL
GROUP BY gate, reviewer
