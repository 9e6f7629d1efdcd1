-- Postgres. Gives up the salt and the content of entries. The ledger's trigger allows it only while erasing.
UPDATE ledger
SET salt = NULL, body = residue.body
FROM unnest($1::bigint[], string_to_array($2, E'\n')) AS residue (position, body)
WHERE ledger.position = residue.position
