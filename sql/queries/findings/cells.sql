-- ClickHouse. What each person did with each kind of card, recently and before.
-- A streak counts whole days only, so it is never overstated.
SELECT gate, reviewer, action, cardVersion, day >= {recentFrom:Date} AS recent, {{sums}},
  sumIf(approvals, day > lastIntervention) AS streak
FROM (
  SELECT *, maxIf(day, edits + rejects > 0) OVER (PARTITION BY gate, reviewer) AS lastIntervention
  FROM (
    SELECT gate, reviewer, action, cardVersion, day, {{daySums}}
    FROM ({{rows}})
    GROUP BY gate, reviewer, action, cardVersion, day
    HAVING sum(factRows) > 0
  )
)
GROUP BY gate, reviewer, action, cardVersion, recent
SETTINGS prefer_column_name_to_alias = 1
