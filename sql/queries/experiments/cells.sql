-- ClickHouse. One row for each assigned arm of an experiment, from one scan: its counts by reviewer,
-- template and card shown, its median read time, and its read times counted in bins of their logarithm.
-- Only lead rows count, as the reviewers of one request share one lot. Undecided canaries are left out.
WITH cells AS (
  SELECT
    {{assignedArm}} AS arm,
    reviewer,
    -- 0 is a version outside the plan, and one past the last arm is a card that was not reported.
    CAST(indexOf(arrayPushBack({arms:Array(String)}, ''), cardVersion) AS UInt8) AS shownArm,
    any(template) AS template,
    count() AS assigned,
    countIf(outcome != '') AS answered,
    countIf(testKind != '' AND caught + missed + controlsDecided = 0) AS unscoredTests,
    sum(caught) AS caught,
    sum(missed) AS missed,
    sum(controlsRejected) AS controlsRejected,
    sum(controlsDecided) AS controlsDecided,
    sum(approvals) AS approvals,
    sum(decisions) AS decisions,
    groupArray(readSeconds) AS times
  FROM facts
  WHERE {{scope}} AND {{covered}} AND lead AND (gated = 1 OR testKind != '') AND testState != 'pending'
  -- Numbers group much faster than strings.
  GROUP BY arm, reviewer, shownArm, CAST(cityHash64(template) AS UInt64)
)
SELECT
  arm,
  groupArray(tuple(
    reviewer, template, shownArm, assigned, answered, unscoredTests,
    caught, missed, controlsRejected, controlsDecided, approvals, decisions
  )) AS cells,
  quantileExactInclusiveOrNullArray(0.5)(times) AS median,
  countResampleArray(0, {{bins}}, 1)(
    arrayMap(time -> toUInt16(least(log1p(time) * {{binsPerUnit}}, {{bins}} - 1)), times)
  ) AS binCounts
FROM cells
GROUP BY arm
SETTINGS prefer_column_name_to_alias = 1, enable_named_columns_in_function_tuple = 1
