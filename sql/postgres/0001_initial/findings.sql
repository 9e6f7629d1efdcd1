-- The life of each finding on the live window. What a finding says is always worked out afresh.
CREATE TABLE findings (
  id              text PRIMARY KEY,
  gate            text NOT NULL,
  kind            text NOT NULL,
  level           text NOT NULL,
  -- As last seen. It names nobody.
  summary         text NOT NULL,
  opened_at       timestamptz NOT NULL,
  cleared_at      timestamptz,
  -- The worst level that has been alerted since it opened.
  alerted_level   text NOT NULL,
  acknowledged_by text,
  acknowledged_at timestamptz,
  note            text
);

CREATE INDEX findings_by_gate ON findings (gate, opened_at);
