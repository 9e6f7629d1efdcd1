-- A copy of the rollup's position, to say how stale the numbers are while ClickHouse cannot be asked.
CREATE TABLE rollup_mark (position bigint NOT NULL);

INSERT INTO rollup_mark VALUES (0);
