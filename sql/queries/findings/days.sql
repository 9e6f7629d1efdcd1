-- ClickHouse. Each gate's counts by day.
SELECT gate, day, {{sums}}
FROM ({{rows}})
GROUP BY gate, day
HAVING sum(factRows) > 0
ORDER BY day
SETTINGS prefer_column_name_to_alias = 1
