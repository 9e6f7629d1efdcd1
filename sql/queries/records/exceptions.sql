-- ClickHouse. An expression over `facts`: a row's exceptions within its gate's coverage, as
-- withinCoverage in core/src/records/exception-kinds.ts has them, and the one that takes two requests.
arrayConcat(
  arrayFilter(
    kind -> multiIf(
      kind = 'card_missing', has({gatesWithCards:Array(String)}, gate),
      kind = 'executed_without_approval', status != 'pending' OR has({gatesWithDecisions:Array(String)}, gate),
      true
    ),
    CAST(exceptions, 'Array(String)')
  ),
  if(status = 'approved' AND (asking, at) IN ({{askedAgain}}), ['approved_after_rejection'], [])
)
