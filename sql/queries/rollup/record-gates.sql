-- Postgres. Widens what is known of each gate. Repeating it changes nothing.
INSERT INTO gates (name, first_at, last_at, last_received_at, reports, simulated)
SELECT
  name,
  to_timestamp("firstAt" / 1000),
  to_timestamp("lastAt" / 1000),
  to_timestamp("lastReceivedAt" / 1000),
  reports,
  simulated
FROM jsonb_to_recordset($1) AS seen (
  name text, "firstAt" float8, "lastAt" float8, "lastReceivedAt" float8, reports text[], simulated boolean
)
ON CONFLICT (name) DO UPDATE SET
  first_at = least(gates.first_at, excluded.first_at),
  last_at = greatest(gates.last_at, excluded.last_at),
  last_received_at = greatest(gates.last_received_at, excluded.last_received_at),
  reports = ARRAY(SELECT DISTINCT unnest(gates.reports || excluded.reports) ORDER BY 1),
  simulated = gates.simulated OR excluded.simulated
