-- ClickHouse. Stands in for records/asked-again.sql when its answer is already known.
SELECT pair[1] AS gate, pair[2] AS requestId
FROM (SELECT arrayJoin({askedAgain:Array(Array(String))}) AS pair)
