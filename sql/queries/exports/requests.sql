-- ClickHouse. One page of an export, a row for each reviewer of each request, as Arrow.
-- The columns are REQUEST_COLUMNS in core/src/exports/columns.ts, but for the reviewer's key in place of the name.
-- An undecided canary reads as the real request that it poses as.
WITH planted AND testState = 'pending' AND executions = 0 AS disguised
SELECT
  gate,
  requestId,
  at,
  toBool(hour IS NOT NULL) AS exact,
  toDate32(day) AS day,
  nullIf(action, '') AS action,
  route,
  status,
  nullIf(resolvedBy, '') AS resolvedBy,
  amount,
  nullIf(currency, '') AS currency,
  CAST(triggers, 'Array(String)') AS triggers,
  tags,
  nullIf(agentVersion, '') AS agentVersion,
  reviewer,
  nullIf(outcome, '') AS outcome,
  nullIf(reason, '') AS reason,
  decidedAt,
  nullIf(cardVersion, '') AS cardVersion,
  readSeconds,
  elapsedSeconds,
  if(timedApprovals = 1, toBool(tooFast), NULL) AS tooFast,
  toInt32(executions) AS executions,
  if(has({gatesReportingUndo:Array(String)}, gate), toBool(undoSeconds IS NOT NULL), NULL) AS undone,
  if(disguised, NULL, nullIf(testKind, '')) AS testKind,
  if(disguised, NULL, nullIf(testState, '')) AS testState,
  if(disguised, NULL, nullIf(template, '')) AS template,
  {{exceptions}} AS exceptions
FROM facts
WHERE {{where}}
  AND cityHash64(requestId) % {parts:UInt32} = {part:UInt32}
  AND NOT has({unreported:Array(String)}, concat(gate, '\n', requestId))
{{order}}
SETTINGS
  prefer_column_name_to_alias = 1,
  output_format_arrow_compression_method = 'none',
  output_format_arrow_string_as_string = 1,
  output_format_arrow_low_cardinality_as_dictionary = 0
FORMAT ArrowStream
