-- ClickHouse. Every count for each group, from `facts` or from `daily`. A group comes in parts,
-- which differ in what their counts may be used for. The counts are one array,
-- as ClickHouse takes longer to plan forty columns than to sum them.
SELECT
  {{groups}} AS groupValues,
  lead,
  {{at}} <= fromUnixTimestamp64Milli({matureBefore:Int64}) AS mature,
  gate IN {gatesReportingUndo:Array(String)} AS undoIsKnown,
  gate IN {gatesReportingTrace:Array(String)} AS traceIsKnown,
  gate IN {gatesReportingUnattended:Array(String)} AS unattendedIsKnown,
  [{{sums}}] AS sums
FROM {{table}}
WHERE {{scope}} AND {{days}}
GROUP BY {{grouping}} lead, mature, undoIsKnown, traceIsKnown, unattendedIsKnown
HAVING {{rows}} > 0
LIMIT {limit:UInt32}
