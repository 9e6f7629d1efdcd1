CREATE TABLE alert_destinations (
  id     uuid PRIMARY KEY,
  name   text NOT NULL,
  format text NOT NULL,
  url    text NOT NULL,
  -- Kept as it is, because it signs.
  secret text NOT NULL,
  types  text[] NOT NULL,
  gates  text[]
);

CREATE TABLE alert_deliveries (
  id              uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  destination_id  uuid NOT NULL REFERENCES alert_destinations ON DELETE CASCADE,
  -- A hash of what the alert is about. The same thing is never queued twice.
  key             text NOT NULL,
  body            json NOT NULL,
  status          text NOT NULL DEFAULT 'pending',
  attempts        integer NOT NULL DEFAULT 0,
  created_at      timestamptz NOT NULL,
  next_attempt_at timestamptz,
  last_error      text,
  UNIQUE (destination_id, key)
);

CREATE INDEX alert_deliveries_due ON alert_deliveries (next_attempt_at) WHERE status = 'pending';
CREATE INDEX alert_deliveries_latest ON alert_deliveries (created_at);
