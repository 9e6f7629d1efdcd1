CREATE TABLE canary_gates (
  gate             text PRIMARY KEY,
  armed            boolean NOT NULL DEFAULT false,
  disarmed_by      text,
  disarmed_at      timestamptz,
  drill_passed_at  timestamptz,
  notice           text,
  notice_at        timestamptz,
  -- The scheduler has weighed every decision up to this position in the log.
  weighed_up_to    bigint NOT NULL DEFAULT 0,
  shortfall        float8 NOT NULL DEFAULT 0,
  -- Keys in `people`: those who get more canaries until a doubt is settled.
  follow_ups       integer[] NOT NULL DEFAULT '{}',
  claims_by_name   boolean NOT NULL DEFAULT false,
  ids_stand_out    boolean NOT NULL DEFAULT false
);

CREATE TABLE canary_templates (
  gate           text NOT NULL,
  name           text NOT NULL,
  -- json, not jsonb: the order of a payload's keys is part of how a request looks.
  template       json NOT NULL,
  retired_reason text,
  retired_at     timestamptz,
  PRIMARY KEY (gate, name)
);

-- The scheduler's working list. How each canary ended is in the ledger.
CREATE TABLE canaries (
  id         uuid PRIMARY KEY,
  gate       text NOT NULL,
  state      text NOT NULL CHECK (state IN ('waiting', 'delivered', 'closed')),
  request_id text NOT NULL,
  template   text NOT NULL,
  follow_up  boolean NOT NULL,
  -- A key in `people`: whom it is meant for, and later who got it.
  person     integer,
  -- Held only while waiting.
  instance   json,
  planted_on date NOT NULL,
  due_at     timestamptz NOT NULL,
  -- When it is given up on, if nobody has claimed or answered it.
  closes_at  timestamptz NOT NULL,
  delivered_at timestamptz,
  tripped    boolean NOT NULL DEFAULT false,
  UNIQUE (gate, request_id)
);

CREATE INDEX canaries_open ON canaries (gate, state, due_at) WHERE state <> 'closed';
CREATE INDEX canaries_by_day ON canaries (gate, planted_on);
CREATE INDEX canaries_by_person ON canaries (gate, person, delivered_at) WHERE delivered_at IS NOT NULL;
