-- ClickHouse. Exact quantiles of time for each group. They cannot be summed, so they come from facts.
SELECT {{groups}} AS groupValues, [{{spreads}}] AS spreads
FROM facts
WHERE {{scope}}
{{groupBy}}
LIMIT {limit:UInt32}
