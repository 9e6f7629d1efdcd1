import { encodeLeaf } from '@gatewatch/core/log/leaf';
import { Frontier, leafHash, type Subtree, subtreesOf } from '@gatewatch/core/log/tree';
import type { EntityManager, QueryRunner } from 'typeorm';
import { sql } from '../stores/sql-files';
import type { Draft } from './draft';

/** Other writers wait until the caller's transaction ends. */
export async function takeTurn(manager: EntityManager): Promise<void> {
  await manager.query("SELECT pg_advisory_xact_lock(hashtext('gatewatch:ledger'))");
}

export async function readSize(manager: EntityManager): Promise<number> {
  const [row] = await manager.query<{ size: number | null }[]>('SELECT max(position) AS size FROM ledger');
  return row?.size ?? 0;
}

export async function readSubtreeHashes(manager: EntityManager, subtrees: Subtree[]): Promise<string[]> {
  const columns = [subtrees.map(({ position }) => position), subtrees.map(({ level }) => level)];
  const rows = await manager.query<{ hash: string }[]>(sql('ledger/subtree-hashes'), columns);
  return rows.map(({ hash }) => hash);
}

export async function readFrontier(manager: EntityManager): Promise<Frontier> {
  const size = await readSize(manager);
  return new Frontier(size, await readSubtreeHashes(manager, subtreesOf(0, size)));
}

export interface Stored {
  digest: string;
  salt: string | null;
}

export async function readStored(manager: EntityManager, eventKeys: string[]): Promise<Map<string, Stored>> {
  const rows = await manager.query<(Stored & { key: string })[]>(
    `SELECT replace(event_key::text, '-', '') AS key, encode(digest, 'hex') AS digest, encode(salt, 'hex') AS salt
     FROM ledger WHERE event_key = ANY ($1::uuid[])`,
    [eventKeys],
  );
  return new Map(rows.map(({ key, ...stored }) => [key, stored]));
}

/** Appends in one statement. Returns the new frontier, or undefined when the log does not end at `after`. */
export async function insertAfter(
  runner: QueryRunner,
  after: Frontier,
  drafts: Draft[],
  receivedAt: string,
): Promise<Frontier | undefined> {
  if (drafts.length === 0) return after;
  const frontier = after.copy();
  const column = (valueOf: (draft: Draft) => string | null) => drafts.map(valueOf).join('\n');
  const nodes = column(({ at, digest, gate, requestId, source, type }) =>
    frontier.append(leafHash(encodeLeaf({ at, digest, gate, receivedAt, requestId, source, type }))).join(''),
  );
  const parameters = [
    after.size,
    receivedAt,
    column((draft) => draft.at),
    column((draft) => draft.eventKey),
    column((draft) => draft.batchKey),
    column((draft) => draft.gate),
    column((draft) => draft.requestId),
    column((draft) => draft.type),
    column((draft) => draft.source),
    column((draft) => draft.digest),
    nodes,
    column((draft) => draft.salt),
    column((draft) => draft.body),
  ];
  const { affected } = await runner.query(sql('ledger/append'), parameters, true);
  return affected === drafts.length ? frontier : undefined;
}
