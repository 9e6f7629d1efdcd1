-- Postgres. The hashes of complete subtrees, in the order asked for.
SELECT encode(substring(ledger.nodes FROM wanted.level * 32 + 1 FOR 32), 'hex') AS hash
FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS wanted (position, level, number)
JOIN ledger USING (position)
ORDER BY wanted.number
