-- ClickHouse. What graduation and demotion rest on, beyond an action's metrics.
-- The scope covers the window and the period before it; the window starts at {windowFrom}.
WITH
  day >= {windowFrom:Date} AS inWindow,
  unattended > 0 AND requests = 1 AS ranAlone,
  ranAlone AND at <= fromUnixTimestamp64Milli({matureBefore:Int64}) AS matureRun,
  ifNull(undoSeconds <= {undoSeconds:UInt32}, 0) AS wasUndone
SELECT action,
  countIf(inWindow AND requests = 1 AND NOT ifNull(reversible, false)) = 0 AS reversible,
  countIf(amount IS NOT NULL) > 0 AS movesMoney,
  topKIf(10)(currency, inWindow AND amount IS NOT NULL) AS currencies,
  countIf(matureRun AND inWindow) AS runsNow,
  countIf(matureRun AND inWindow AND wasUndone) AS undoneNow,
  countIf(matureRun AND NOT inWindow) AS runsBefore,
  countIf(matureRun AND NOT inWindow AND wasUndone) AS undoneBefore,
  sumIf(secondReviews, ranAlone AND inWindow) AS reviewed,
  sumIf(secondReviewErrors, ranAlone AND inWindow) AS wrong
FROM facts
WHERE {{scope}} AND lead
GROUP BY action
SETTINGS prefer_column_name_to_alias = 1
