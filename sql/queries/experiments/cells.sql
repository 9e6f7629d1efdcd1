-- ClickHouse. An experiment's counts by assigned arm, in one scan. Rows of the first grouping are cells,
-- the second gives each arm's median read time, and the third its read times in bins 1% wide.
-- Only lead rows count, as the reviewers of one request share one lot. Undecided canaries are left out.
WITH
  {{assignedVersion}} AS arm,
  toInt32(floor(log(greatest(readSeconds, 0.01)) * {binsPerUnit:UInt8})) AS timeBin
SELECT
  multiIf(grouping(reviewer) = 0, 'cell', grouping(bin) = 0, 'bin', 'arm') AS part,
  arm,
  reviewer,
  template,
  cardVersion,
  bin,
  count() AS assigned,
  sum(answered) AS answered,
  sum(caught) AS caught,
  sum(missed) AS missed,
  sum(controlsRejected) AS controlsRejected,
  sum(controlsDecided) AS controlsDecided,
  sum(approvals) AS approvals,
  sum(decisions) AS decisions,
  sum(unscored) AS unscoredTests,
  quantileExactInclusiveOrNull(0.5)(readSeconds) AS median
FROM (
  SELECT
    arm, reviewer, template, cardVersion, readSeconds,
    caught, missed, controlsRejected, controlsDecided, approvals, decisions,
    if(isNull(readSeconds), NULL, timeBin) AS bin,
    outcome != '' AS answered,
    testKind != '' AND caught + missed + controlsDecided = 0 AS unscored
  FROM facts
  WHERE {{scope}} AND {{covered}} AND lead AND (gated = 1 OR testKind != '') AND testState != 'pending'
)
GROUP BY GROUPING SETS ((arm, reviewer, template, cardVersion), (arm), (arm, bin))
SETTINGS prefer_column_name_to_alias = 1
