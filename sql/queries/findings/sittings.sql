-- ClickHouse. The latest decisions of each gate, each with its place in its reviewer's sitting.
-- Places are counted over all of a person's decisions, and only then are the filters applied.
SELECT * FROM (
  SELECT *, row_number() OVER (PARTITION BY gate, reviewer, sitting ORDER BY decidedAt) AS place
  FROM (
    SELECT *, sum(startsSitting) OVER (person ROWS UNBOUNDED PRECEDING) AS sitting
    FROM (
      SELECT *,
        dateDiff('second', lagInFrame(decidedAt) OVER (person ROWS 1 PRECEDING), decidedAt)
          >= 60 * transform(gate, {gates:Array(String)}, {sittingGaps:Array(Float64)}, 10.) AS startsSitting
      FROM (
        SELECT gate, utcDay, day, action, reviewer, cardVersion, triggers, decidedHour, readSeconds, caught, missed,
          assumeNotNull(facts.decidedAt) AS decidedAt
        FROM facts
        WHERE {{window}} AND day >= transform(gate, {gates:Array(String)}, {sittingsFrom:Array(Date)}, {from:Date})
          AND facts.decidedAt IS NOT NULL AND cards = 1
      )
      WINDOW person AS (PARTITION BY gate, reviewer ORDER BY decidedAt)
    )
    WINDOW person AS (PARTITION BY gate, reviewer ORDER BY decidedAt)
  )
)
WHERE {{scope}}
