-- ClickHouse. The latest real requests that showed a card version, those with readable words first.
-- Never a test: an example must not teach anyone what canaries look like.
SELECT requestId
FROM facts
WHERE {{scope}} AND testKind = ''
ORDER BY cardWords IS NULL, at DESC, requestId
LIMIT 5
