-- Keys, one-time sign-in links and browser sessions. Only a hash of each secret is kept.
CREATE TABLE credentials (
  id         uuid PRIMARY KEY,
  kind       text NOT NULL CHECK (kind IN ('key', 'link', 'session')),
  hash       text NOT NULL UNIQUE,
  name       text NOT NULL,
  role       text NOT NULL,
  -- Null means every gate.
  gates      text[],
  -- The key that a session was opened with. Revoking the key ends the session.
  key_id     uuid REFERENCES credentials,
  created_at timestamptz NOT NULL,
  expires_at timestamptz,
  revoked_at timestamptz
);
