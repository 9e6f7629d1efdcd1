-- A plan is written once, with its entry in the log. Stopping sets stopped_at and leaves the plan as it was.
CREATE TABLE experiments (
  gate       text NOT NULL,
  name       text NOT NULL,
  plan       jsonb NOT NULL,
  frozen_at  timestamptz NOT NULL,
  frozen_by  text NOT NULL,
  position   bigint NOT NULL,
  stopped_at timestamptz,
  PRIMARY KEY (gate, name)
);

-- Card versions that were announced before any request showed them.
CREATE TABLE registered_cards (
  gate     text NOT NULL,
  action   text NOT NULL,
  version  text NOT NULL,
  -- Canonical JSON, as text: jsonb would refuse a NUL.
  card     text NOT NULL,
  position bigint NOT NULL,
  PRIMARY KEY (gate, action, version)
);
