-- ClickHouse. Decisions and rejections by hour, reason and tag, for the thirty of each with most rejections.
SELECT gate, group.1 AS by, group.2 AS value, sum(decisions) AS decisions, sum(rejects) AS rejects
FROM (
  SELECT gate, hour, reason, tags, sum(decisions) AS decisions, sum(rejects) AS rejects
  FROM facts
  WHERE {{scope}} AND decisions = 1
  GROUP BY gate, hour, reason, tags
)
ARRAY JOIN arrayConcat(
  [('reason', toString(reason))],
  if(hour IS NULL, [], [('hour', toString(assumeNotNull(hour)))]),
  arrayMap(tag -> ('tag', tag), tags)
) AS group
GROUP BY gate, by, value
HAVING sum(rejects) > 0
ORDER BY sum(rejects) DESC, value
LIMIT 30 BY gate, by
SETTINGS prefer_column_name_to_alias = 1
