-- ClickHouse. One person beside everyone else, on each kind of card that the person answered.
SELECT action, cardVersion, reviewer = {person:Int64} AS own,
  sum(decisions) AS decisions, sum(approvals) AS approvals,
  sum(timedApprovals) AS timedApprovals, sum(tooFast) AS tooFast,
  sum(caught) AS caught, sum(missed) - sum(missedUnshown) AS missed,
  quantileExactInclusive(0.5)(readSeconds) AS medianReadSeconds,
  uniqUpTo(3)(reviewer) AS people
FROM facts
WHERE {{scope}} AND outcome != '' AND cards = 1
GROUP BY action, cardVersion, own
ORDER BY action, cardVersion
SETTINGS prefer_column_name_to_alias = 1
