import type { EntityManager } from 'typeorm';
import { Problem } from '../http/problem';

/** A gate is listed once the rollup has seen it. Until then it is among this many of the newest entries. */
const NEWEST_ENTRIES = 100_000;

/** A hold or a retention period on a mistyped name would be accepted and then do nothing. */
export async function requireGate(manager: EntityManager, gate: string): Promise<void> {
  const found = await manager.query<unknown[]>(
    `SELECT 1 FROM gates WHERE name = $1
     UNION ALL
     SELECT 1 FROM ledger
     WHERE position > (SELECT max(position) FROM ledger) - $2 AND gate = $1 AND source <> 'gatewatch'
     LIMIT 1`,
    [gate, NEWEST_ENTRIES],
  );
  if (found.length === 0)
    throw Problem.ofField('gate', 'has reported no event; list the gates at /v1/gates', 404);
}
