-- Postgres. For each of these requests, the latest rejection of the same payload up to $2 ms before it.
-- asked-again.sql asks the same of a whole period.
SELECT given.gate, given."requestId", rejected.request_id AS "rejectedId"
FROM jsonb_to_recordset($1) AS given (gate text, "requestId" text, asking text, at bigint)
CROSS JOIN LATERAL (
  SELECT request_id
  FROM rejections
  WHERE asking = given.asking AND at < given.at AND at >= given.at - $2
  ORDER BY at DESC
  LIMIT 1
) AS rejected
