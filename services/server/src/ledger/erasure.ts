import { randomBytes } from 'node:crypto';
import type { Residue } from '@gatewatch/core/audit/entry-checker';
import type { Operation } from '@gatewatch/core/events/operations';
import { canonicalJson, sha256Hex } from '@gatewatch/core/log/hashing';
import { CONTENT_ERASED } from '@gatewatch/core/records/erased';
import type { EntityManager } from 'typeorm';
import { sql } from '../stores/sql-files';
import type { RecordOperations } from './ledger';

export interface Replacement {
  position: number;
  gate: string | null;
  requestId: string | null;
  residue: object;
}

/**
 * The only change that the ledger allows. Within `Ledger.transact`, replaces bodies with their residues,
 * and commits to those in an entry of each request's own history, which also has the request folded again.
 */
export async function replaceBodies(
  manager: EntityManager,
  record: RecordOperations,
  replacements: Replacement[],
  { actor, detail }: Pick<Operation, 'actor' | 'detail'>,
): Promise<void> {
  if (replacements.length === 0) return;
  const operations = new Map<string, Operation & { detail: { residues: Residue[] } }>();
  const bodies = replacements.map(({ position, gate, requestId, residue }) => {
    // A residue may be erased in its turn. Its hash stays in the log, and must not confirm a guess at it.
    const body = canonicalJson({ ...residue, nonce: randomBytes(16).toString('hex') });
    const key = JSON.stringify([gate, requestId]);
    const operation = operations.get(key) ?? {
      type: CONTENT_ERASED,
      gate: gate ?? undefined,
      requestId: requestId ?? undefined,
      actor,
      detail: { ...detail, residues: [] as Residue[] },
    };
    operation.detail.residues.push([position - 1, sha256Hex(body)]);
    operations.set(key, operation);
    return body;
  });
  await manager.query("SELECT set_config('gatewatch.erasing', 'on', true)");
  await manager.query(sql('audit/replace-bodies'), [
    replacements.map(({ position }) => position),
    bodies.join('\n'),
  ]);
  await record(...operations.values());
}
