-- Postgres. The chosen entries in order, each with what its leaf is made of, for as many of the first
-- as fit in $1 bytes and always for one.
SELECT position, at, "receivedAt", gate, "requestId", type, source, digest, hash, salt, body
FROM (
  SELECT
    position,
    (date_part('epoch', at) * 1000)::bigint AS at,
    (date_part('epoch', received_at) * 1000)::bigint AS "receivedAt",
    gate,
    request_id AS "requestId",
    type,
    source,
    encode(digest, 'hex') AS digest,
    encode(substring(nodes FOR 32), 'base64') AS hash,
    encode(salt, 'hex') AS salt,
    body,
    sum(octet_length(body)) OVER (ORDER BY position) - octet_length(body) AS "bytesBefore"
  FROM ledger
  WHERE {{chosen}}
) AS sized
WHERE "bytesBefore" < $1
ORDER BY position
