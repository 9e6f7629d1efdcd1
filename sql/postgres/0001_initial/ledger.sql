-- The only truth. Positions run from 1 without a gap: a writer numbers its entries from the last
-- committed one, and the primary key stops two writers from extending the same prefix.
CREATE TABLE ledger (
  position    bigint PRIMARY KEY,
  at          timestamptz NOT NULL,
  received_at timestamptz NOT NULL,
  -- A hash of the gate and the event's id.
  event_key   uuid NOT NULL UNIQUE,
  -- A hash of the gate, the reviewer, the batchId and the UTC day of a decision.
  batch_key   uuid,
  gate        text COLLATE "C",
  request_id  text COLLATE "C",
  type        text NOT NULL,
  source      text NOT NULL,
  digest      bytea NOT NULL,
  -- The Merkle hashes that this leaf completes, 32 bytes a level, starting with the leaf's own.
  nodes       bytea NOT NULL,
  -- Null once erased.
  salt        bytea,
  -- Canonical JSON, as text: jsonb would reorder keys and refuse a NUL.
  body        text NOT NULL
);

CREATE INDEX ledger_by_request ON ledger (request_id, gate) WHERE request_id IS NOT NULL;
CREATE INDEX ledger_by_batch ON ledger (batch_key) WHERE batch_key IS NOT NULL;
CREATE INDEX ledger_operations ON ledger (type, gate, position) WHERE source = 'gatewatch';

CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'the ledger is append-only: % is refused', TG_OP;
END $$;

CREATE TRIGGER ledger_keeps_entries BEFORE DELETE OR TRUNCATE ON ledger
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

CREATE TRIGGER ledger_keeps_leaves
  BEFORE UPDATE OF position, at, received_at, event_key, batch_key, gate, request_id, type, source, digest, nodes
  ON ledger FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

-- The one change allowed is an erasure, which gives up the salt and says what it is.
CREATE TRIGGER ledger_keeps_bodies BEFORE UPDATE ON ledger FOR EACH ROW
  WHEN (NEW.salt IS NOT NULL OR current_setting('gatewatch.erasing', true) IS DISTINCT FROM 'on')
  EXECUTE FUNCTION refuse_ledger_change();
