-- One row for each reviewer of a request, or one for a request that no person has touched.
-- services/core/src/fold/facts.ts says what each column means. An empty label or a reviewer of 0 is unknown.
-- Never read it without FINAL. The view below adds that, though a query of many columns is planned faster without it.
CREATE TABLE IF NOT EXISTS fact_versions (
  gate                 LowCardinality(String),
  -- The UTC date of `at`. It places the row, so that a change of time zone moves nothing.
  utcDay               Date,
  -- Empty for a tally, whose slot is its position in the log.
  requestId            String,
  slot                 UInt64,
  version              UInt64,
  deleted              UInt8,
  lead                 Bool,

  at                   DateTime64(3, 'UTC'),
  day                  Date,
  hour                 Nullable(UInt8),
  action               LowCardinality(String),
  route                LowCardinality(String),
  status               LowCardinality(String),
  resolvedBy           LowCardinality(String),
  agentVersion         LowCardinality(String),
  triggers             Array(LowCardinality(String)),
  tags                 Array(String),
  amount               Nullable(Float64),
  currency             LowCardinality(String),
  reversible           Nullable(Bool),
  executions           UInt32,
  undoSeconds          Nullable(Float64),
  testKind             LowCardinality(String),
  template             LowCardinality(String),
  family               LowCardinality(String),
  planted              Bool,
  followUp             Bool,
  exceptions           Array(LowCardinality(String)),
  -- A keyed hash, equal for answered requests with the same gate, action and payload. 0 when there is nothing to compare.
  asking               UInt64 CODEC(NONE),

  reviewer             UInt32,
  cardVersion          LowCardinality(String),
  cardWords            Nullable(UInt32),
  budgetSeconds        Float32,
  outcome              LowCardinality(String),
  reason               LowCardinality(String),
  hasReason            Bool,
  decidedAt            Nullable(DateTime64(3, 'UTC')),
  decidedHour          Nullable(UInt8),
  readSeconds          Nullable(Float64),
  elapsedSeconds       Nullable(Float64),
  testState            LowCardinality(String),
  defectShown          Nullable(Bool),
  -- Hashes. The words are read back from the ledger.
  editedFields         Array(LowCardinality(String)),
  unverified           Array(String),

  requests             UInt8,
  gated                UInt8,
  unattended           Int64,
  expired              UInt8,
  traceOpened          UInt8,
  testsPending         UInt8,
  testsExpired         UInt8,
  testsEscalated       UInt8,
  testsUndelivered     UInt8,
  testsVoid            UInt8,
  testsUnscored        UInt8,
  secondReviews        UInt8,
  secondReviewErrors   UInt8,
  passed               UInt8,
  undone               UInt8,
  undoneInHour         UInt8,
  undoneInDay          UInt8,
  undoneInWindow       UInt8,
  decisions            UInt8,
  approvals            UInt8,
  edits                UInt8,
  rejects              UInt8,
  timedApprovals       UInt8,
  tooFast              UInt8,
  negativeTimes        UInt8,
  rejectsWithoutReason UInt8,
  cards                UInt8,
  neededMs             UInt32,
  timedCards           UInt8,
  timedNeededMs        UInt32,
  spentMs              UInt32,
  caught               UInt8,
  missed               UInt8,
  missedUnshown        UInt8,
  followUps            UInt8,
  caughtVoided         UInt8,
  missedVoided         UInt8,
  controlsDecided      UInt8,
  controlsRejected     UInt8
)
ENGINE = ReplacingMergeTree(version, deleted)
-- FINAL is nearly free where parts do not overlap, so a month that has been quiet for five minutes is merged into one.
PARTITION BY toYYYYMM(utcDay)
ORDER BY (gate, utcDay, requestId, slot)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 30, min_age_to_force_merge_seconds = 300, min_age_to_force_merge_on_partition_only = 1;

CREATE VIEW IF NOT EXISTS facts AS
SELECT * EXCEPT (version, deleted) FROM fact_versions FINAL;
