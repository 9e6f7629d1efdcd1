-- Keys, one-time sign-in links, browser sessions, and members who sign in through an identity provider.
-- Only a hash of each secret is kept.
CREATE TABLE credentials (
  id         uuid PRIMARY KEY,
  kind       text NOT NULL CHECK (kind IN ('key', 'link', 'session', 'member')),
  hash       text NOT NULL UNIQUE,
  name       text NOT NULL,
  role       text NOT NULL,
  -- A member's address, in lower case.
  email      text,
  -- Null means every gate.
  gates      text[],
  -- The key or member that a session was opened with. Revoking that ends the session.
  key_id     uuid REFERENCES credentials,
  created_at timestamptz NOT NULL,
  expires_at timestamptz,
  revoked_at timestamptz
);
