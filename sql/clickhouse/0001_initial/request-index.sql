-- What each request can be found by. Words and ids are keyed hashes, eight characters each, and the key
-- stays in Postgres: see services/core/src/records/terms.ts.
CREATE TABLE IF NOT EXISTS request_index (
  gate      LowCardinality(String),
  requestId String,
  at        DateTime64(3, 'UTC'),
  ids       String CODEC(NONE),
  words     String CODEC(NONE),
  -- How many erasures the request had undergone when this row was written.
  erasures  UInt32
)
ENGINE = ReplacingMergeTree
ORDER BY (gate, requestId)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 30;
