const NETWORK =
  /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ENOENT|ENOSPC|EDQUOT)$/;
// Postgres classes: connection, resources (a full disk), shutdown, I/O, and a read-only standby.
const POSTGRES = /^(08...|53...|57P..|58...|25006)$/;
const CLICKHOUSE =
  /^(NOT_ENOUGH_SPACE|TOO_MANY_SIMULTANEOUS_QUERIES|UNKNOWN_TABLE|TABLE_IS_READ_ONLY|KEEPER_EXCEPTION|NO_ZOOKEEPER|TOO_FEW_LIVE_REPLICAS|REPLICA_IS_NOT_IN_QUORUM)$/;
// The last is TypeORM's word for a connection that was lost between two statements.
const DROPPED =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|socket hang up|Timeout error|runner already released/;

/** Whether a store is unavailable, as against a fault in what was asked of it. Trying again may help. */
export function isOutage(error: unknown): boolean {
  if (!(typeof error === 'object' && error !== null)) return false;
  const { code = '', type = '', message = '' } = error as Record<string, string | undefined>;
  return NETWORK.test(code) || POSTGRES.test(code) || CLICKHOUSE.test(type) || DROPPED.test(message);
}
