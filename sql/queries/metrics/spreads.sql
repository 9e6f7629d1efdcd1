-- ClickHouse. Exact quantiles of time for each group. They cannot be summed, so they come from facts.
SELECT
  {{groups}} AS groupValues,
  count(readSeconds) AS readCount,
  quantilesExactInclusive(0.1, 0.5, 0.9)(readSeconds) AS readQuantiles,
  count(elapsedSeconds) AS elapsedCount,
  quantilesExactInclusive(0.1, 0.5, 0.9)(elapsedSeconds) AS elapsedQuantiles
FROM facts
WHERE {{scope}}
{{groupBy}}
LIMIT {limit:UInt32}
