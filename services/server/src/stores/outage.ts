const NETWORK = /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENOENT|ENOSPC)$/;
// Postgres classes: connection, resources (a full disk), shutdown, I/O, and a read-only standby.
const POSTGRES = /^(08...|53...|57P..|58...|25006)$/;
const DROPPED =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|socket hang up|Timeout error/;

/** Whether a store is unavailable, as against a fault in what was asked of it. Trying again may help. */
export function isOutage(error: unknown): boolean {
  if (!(typeof error === 'object' && error !== null)) return false;
  const { code = '', message = '' } = error as { code?: string; message?: string };
  return NETWORK.test(code) || POSTGRES.test(code) || DROPPED.test(message);
}
