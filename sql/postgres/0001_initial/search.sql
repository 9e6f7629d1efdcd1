-- The key under which words and ids are hashed before they reach ClickHouse.
CREATE TABLE search_key (secret text NOT NULL);

INSERT INTO search_key VALUES (encode(sha256(uuid_send(gen_random_uuid())), 'hex'));
