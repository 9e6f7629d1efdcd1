-- Postgres. Repeating it changes nothing.
INSERT INTO rejections (gate, request_id, asking, at)
SELECT * FROM jsonb_to_recordset($1) AS given (gate text, "requestId" text, asking text, at bigint)
ON CONFLICT (gate, request_id) DO UPDATE SET asking = excluded.asking, at = excluded.at
