-- The sums of `facts`, under the same column names. A day is corrected by adding the difference
-- between its facts and its rows here, so a repeated correction adds nothing.
CREATE TABLE IF NOT EXISTS daily (
  gate                 LowCardinality(String),
  utcDay               Date,
  day                  Date,
  action               LowCardinality(String),
  reviewer             UInt32,
  cardVersion          LowCardinality(String),
  agentVersion         LowCardinality(String),
  triggers             Array(String),
  reason               LowCardinality(String),
  lead                 Bool,

  factRows             Int64,
  requests             Int64,
  gated                Int64,
  unattended           Int64,
  expired              Int64,
  traceOpened          Int64,
  testsPending         Int64,
  testsExpired         Int64,
  testsEscalated       Int64,
  testsUndelivered     Int64,
  testsVoid            Int64,
  testsUnscored        Int64,
  secondReviews        Int64,
  secondReviewErrors   Int64,
  passed               Int64,
  undone               Int64,
  undoneInHour         Int64,
  undoneInDay          Int64,
  undoneInWindow       Int64,
  decisions            Int64,
  approvals            Int64,
  edits                Int64,
  rejects              Int64,
  timedApprovals       Int64,
  tooFast              Int64,
  negativeTimes        Int64,
  rejectsWithoutReason Int64,
  cards                Int64,
  neededMs             Int64,
  timedCards           Int64,
  timedNeededMs        Int64,
  spentMs              Int64,
  caught               Int64,
  missed               Int64,
  missedUnshown        Int64,
  followUps            Int64,
  caughtVoided         Int64,
  missedVoided         Int64,
  controlsDecided      Int64,
  controlsRejected     Int64
)
ENGINE = SummingMergeTree
ORDER BY (gate, utcDay, day, action, reviewer, cardVersion, agentVersion, triggers, reason, lead)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 30;

-- The row with the highest version says how far the rollup has come. It is written after the facts
-- that it speaks of are on disk, and it is lost along with them.
CREATE TABLE IF NOT EXISTS rollup_state (
  version              UInt64,
  position             UInt64,
  -- The root of the log at `position`: these facts belong to that log and no other.
  root                 String,
  -- The version of the fold, and the default time zone that it ran under.
  definition           String,
  -- UTC days on which `daily` may differ from `facts`. Readers take them from `facts`.
  unsettledDays        Array(Date)
)
ENGINE = ReplacingMergeTree(version)
ORDER BY tuple()
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 30;
