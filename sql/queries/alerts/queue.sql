-- Postgres. Queues an alert for destination $6, or else for every destination that wants type $4 about gate $5.
INSERT INTO alert_deliveries (destination_id, key, body, created_at, next_attempt_at)
SELECT id, $1, $2, $3, $3
FROM alert_destinations
WHERE coalesce(id = $6, $4 = ANY (types) AND (gates IS NULL OR $5::text IS NULL OR $5 = ANY (gates)))
ON CONFLICT DO NOTHING
