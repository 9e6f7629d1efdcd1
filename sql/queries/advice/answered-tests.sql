-- ClickHouse. The latest tests that one person has answered. One that is still open is never listed.
SELECT gate, requestId
FROM facts
WHERE {{scope}} AND testKind != '' AND outcome != ''
ORDER BY at DESC
LIMIT 50
