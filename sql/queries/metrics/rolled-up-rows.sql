-- ClickHouse. Rows that sum to the same as `facts`: daily rollups where they are settled, else facts.
SELECT {{columns}}, toDateTime64(utcDay, 3, 'UTC') AS at, factRows
FROM daily
WHERE {{scope}} AND utcDay NOT IN {factDays:Array(Date)}
UNION ALL
SELECT {{columns}}, at, 1 AS factRows
FROM fact_versions FINAL
WHERE {{scope}} AND utcDay IN {factDays:Array(Date)}
