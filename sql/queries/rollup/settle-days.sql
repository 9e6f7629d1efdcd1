-- ClickHouse. Brings `daily` level with `facts` on the given days, by adding the difference.
INSERT INTO daily ({{dimensions}}, factRows, {{measures}})
SELECT {{dimensions}}, sum(sign * factRows), {{signedSums}}
FROM (
  SELECT 1 AS sign, {{dimensions}}, toInt64(count()) AS factRows, {{sums}}
  FROM facts
  WHERE utcDay IN {days:Array(Date)}
  GROUP BY {{dimensions}}
  UNION ALL
  SELECT -1 AS sign, {{dimensions}}, factRows, {{measures}}
  FROM daily
  WHERE utcDay IN {days:Array(Date)}
)
GROUP BY {{dimensions}}
HAVING arrayExists(difference -> difference != 0, [sum(sign * factRows), {{signedSums}}])
SETTINGS prefer_column_name_to_alias = 1, insert_deduplicate = 0
