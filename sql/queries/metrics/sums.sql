-- ClickHouse. Every count for each group. `counted` picks one row of a request, unless the
-- question is about reviewers, each of whom has a row of their own.
WITH
  lead OR {perReviewer:Bool} AS counted,
  gate IN {gatesReportingUndo:Array(String)} AS undoIsKnown,
  at <= fromUnixTimestamp64Milli({matureBefore:Int64}) AS mature
SELECT
  {{groups}} AS groupValues,
  {{sums}},
  sumIf(gated, counted AND gate IN {gatesReportingUnattended:Array(String)}) AS gatedWhereUnattendedIsKnown,
  sumIf(gated, counted AND gate IN {gatesReportingTrace:Array(String)}) AS gatedWhereTraceIsKnown,
  sumIf(passed, counted AND undoIsKnown) AS passedWhereUndoIsKnown,
  sumIf(passed, counted AND undoIsKnown AND mature) AS maturePassed,
  sumIf(undoneInHour, counted AND mature) AS matureUndoneInHour,
  sumIf(undoneInDay, counted AND mature) AS matureUndoneInDay,
  sumIf(undoneInWindow, counted AND mature) AS matureUndoneInWindow
FROM ({{rows}})
{{groupBy}}
HAVING sum(factRows) > 0
LIMIT {limit:UInt32}
SETTINGS prefer_column_name_to_alias = 1
