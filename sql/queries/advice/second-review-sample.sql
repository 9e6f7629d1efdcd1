-- ClickHouse. What is left of the second-review sample for one person, in the order in which it is to be judged.
-- A request is in the sample when the first four bytes of SHA-256(seed, newline, id), read as a big-endian
-- fraction, fall under the share. Judging in that order makes whatever has been judged a random sample too.
SELECT requestId, count() OVER () AS waiting
FROM (
  SELECT requestId,
    reinterpretAsUInt32(reverse(substring(SHA256(concat({seed:String}, '\n', requestId)), 1, 4))) / 4294967296 AS draw
  FROM facts
  WHERE {{scope}} AND lead AND requests = 1 AND secondReviews = 0
    AND (route = 'sample' OR (passed = 1 AND status IN ('approved', 'edited')))
    AND requestId NOT IN (SELECT requestId FROM facts WHERE {{scope}} AND reviewer = {person:Int64})
)
WHERE draw < {share:Float64}
ORDER BY draw
LIMIT 20
