-- Postgres. What gate $1 may be handed at time $2 for person $3, who is null when the gate names nobody.
-- A follow-up goes only to its person. Any other waits for them an hour, and is then open to all.
SELECT id FROM canaries
WHERE gate = $1 AND state = 'waiting' AND due_at <= $2 AND closes_at > $2
  AND (
    person = $3
    OR (NOT follow_up AND (person IS NULL OR $3::integer IS NULL OR due_at <= $2::timestamptz - interval '1 hour'))
  )
ORDER BY person IS DISTINCT FROM $3, due_at
LIMIT 50
