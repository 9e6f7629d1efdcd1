-- ClickHouse. What a ceiling would have let run unattended. Only amounts in its own currency are compared or summed.
WITH
  amount IS NOT NULL AND currency = {currency:String} AS comparable,
  comparable AND abs(assumeNotNull(amount)) <= {ceiling:Float64} AS removed,
  abs(assumeNotNull(amount)) AS size
SELECT
  countIf(lead) AS gatedRequests,
  countIf(lead AND removed) AS removedRequests,
  countIf(lead AND NOT comparable) AS notComparable,
  sumIf(neededMs, removed) AS freedMs,
  sumIf(size, lead AND removed) AS removedAmount,
  countIf(lead AND removed AND status = 'rejected') AS rejectedRequests,
  sumIf(size, lead AND removed AND status = 'rejected') AS rejectedAmount,
  countIf(lead AND removed AND status = 'edited') AS editedRequests,
  sumIf(size, lead AND removed AND status = 'edited') AS editedAmount
FROM facts
WHERE {{scope}} AND gated = 1
