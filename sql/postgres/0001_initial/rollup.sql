-- The opaque keys by which ClickHouse knows reviewers.
CREATE TABLE people (
  key  integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text NOT NULL UNIQUE
);

-- Derived from the ledger by the rollup.
CREATE TABLE gates (
  name             text PRIMARY KEY,
  first_at         timestamptz NOT NULL,
  last_at          timestamptz NOT NULL,
  last_received_at timestamptz NOT NULL,
  reports          text[] NOT NULL,
  simulated        boolean NOT NULL
);
