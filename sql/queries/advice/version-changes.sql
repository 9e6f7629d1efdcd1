-- ClickHouse. The first day of each card and agent version, other than those that the gate began with.
SELECT version.1 AS kind, version.2 AS name, min(day) AS date
FROM ({{rows}})
ARRAY JOIN [('card', toString(cardVersion)), ('agent', toString(agentVersion))] AS version
WHERE version.2 != ''
GROUP BY kind, name
HAVING date > {firstDay:Date} AND sum(factRows) > 0
ORDER BY date DESC
LIMIT 200
