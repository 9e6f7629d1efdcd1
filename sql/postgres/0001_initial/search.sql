-- The key under which words and ids are hashed before they reach ClickHouse.
CREATE TABLE search_key (secret text NOT NULL);

INSERT INTO search_key VALUES (encode(sha256(uuid_send(gen_random_uuid())), 'hex'));

-- Derived by the rollup, so that a record can tell whether its payload was rejected before without a scan.
CREATE TABLE rejections (
  gate       text NOT NULL,
  request_id text NOT NULL,
  -- A keyed hash of the action and payload. Null once the request no longer stands rejected, or is erased.
  asking     text,
  at         bigint NOT NULL,
  PRIMARY KEY (gate, request_id)
);

CREATE INDEX rejections_by_asking ON rejections (asking, at);
