-- Postgres. The template of the last canary that each of these people received.
SELECT wanted.person, latest.template
FROM unnest($2::integer[]) AS wanted (person)
CROSS JOIN LATERAL (
  SELECT template FROM canaries
  WHERE gate = $1 AND person = wanted.person AND delivered_at IS NOT NULL
  ORDER BY delivered_at DESC
  LIMIT 1
) AS latest
