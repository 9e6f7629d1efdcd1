-- Postgres. A destination that wants type $2 about gate $3 and has no alert with key $1 yet.
SELECT id FROM alert_destinations
WHERE $2 = ANY (types) AND (gates IS NULL OR $3::text IS NULL OR $3 = ANY (gates))
  AND NOT EXISTS (SELECT 1 FROM alert_deliveries WHERE destination_id = alert_destinations.id AND key = $1)
LIMIT 1
