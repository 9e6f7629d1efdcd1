-- ClickHouse. What an experiment would have had to work with. Each request counts once.
SELECT
  sum(gated) AS gatedRequests,
  sum(decisions) AS decided,
  sumIf(caught + missed, NOT planted) AS ownTests,
  sumIf(caught + missed, planted) AS plantedTests
FROM facts
WHERE {{scope}} AND lead
