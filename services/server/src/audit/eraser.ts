import { randomBytes } from 'node:crypto';
import type { Erased, ErasureSummary, PersonErasure } from '@gatewatch/core/audit/erasure';
import { NameRemover } from '@gatewatch/core/audit/name-remover';
import { requestResidues } from '@gatewatch/core/audit/request-residue';
import type { Json } from '@gatewatch/core/events/fields';
import { CONTENT_ERASED, isPseudonym } from '@gatewatch/core/records/erased';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { type Replacement, replaceBodies } from '../ledger/erasure';
import { Ledger } from '../ledger/ledger';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { ErasureFold } from '../rollup/erasure-fold';
import { Postgres } from '../stores/postgres';
import { heldBy, holdOn, standingHolds } from './holds';
import { entryOfRow, type LogRow, rowsAt, rowsOf, scan } from './log-rows';

/** The summary of one erasure. What it left is committed to by its `content_erased` entries. */
export const ERASURE_MADE = 'erasure_made';

/** A feature that keeps names or content in tables of its own. Both calls run inside the erasure's transaction. */
export interface Holder {
  forgetPerson?(manager: EntityManager, name: string, pseudonym: string): Promise<void>;
  forgetRequests?(manager: EntityManager, requests: RequestKey[]): Promise<void>;
}

type Cause = Pick<ErasureSummary, 'of' | 'actor'> & { reason?: string };
type Mention = Pick<LogRow, 'position' | 'gate' | 'requestId'>;

const REQUESTS_PER_TRANSACTION = 100;
const ENTRIES_PER_WRITE = 200;

const newPseudonym = (): string => `erased-${randomBytes(6).toString('hex')}`;

const requestsAmong = (entries: Mention[]): number =>
  new Set(entries.flatMap(({ gate, requestId }) => (requestId === null ? [] : `${gate}\n${requestId}`))).size;

function residueWithout(remover: NameRemover, { body }: LogRow): object | undefined {
  const before = JSON.parse(body) as Json;
  const after = remover.from(before);
  return JSON.stringify(after) === JSON.stringify(before) ? undefined : (after as object);
}

@Injectable()
export class Eraser {
  private readonly holders: Holder[] = [];

  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
    private readonly fold: ErasureFold,
    private readonly clock: Clock,
  ) {}

  addHolder(holder: Holder): void {
    this.holders.push(holder);
  }

  /** Erases the content of requests of one gate. Retention passes over those on hold; an operator is refused. */
  async eraseRequests(keys: RequestKey[], { of, actor, reason }: Cause): Promise<Erased> {
    const pseudonyms = new Map<string, string>();
    const pseudonymOf = (name: string): string => {
      if (!isPseudonym(name) && !pseudonyms.has(name)) pseudonyms.set(name, newPseudonym());
      return pseudonyms.get(name) ?? name;
    };
    const erasing = { id: randomBytes(8).toString('hex'), pseudonymOf };
    const erased = { entries: 0, requests: 0 };
    const gate = keys[0]?.gate;

    for (let start = 0; start < keys.length && !this.postgres.stopping; start += REQUESTS_PER_TRANSACTION) {
      await this.ledger.transact(async (manager, record) => {
        const holds = await standingHolds(manager, gate);
        const done: RequestKey[] = [];
        const replacements: Replacement[] = [];
        for (const key of keys.slice(start, start + REQUESTS_PER_TRANSACTION)) {
          const hold = holdOn(holds, key);
          if (hold && of === 'retention') continue;
          if (hold) throw heldBy(hold);
          const entries = (await rowsOf(manager, key)).map(entryOfRow);
          const last = entries.at(-1);
          if (!last) throw new Problem(404, 'This gate has no request with this id.');
          if (
            last.source === 'gatewatch' &&
            last.body.type === CONTENT_ERASED &&
            last.body.detail.of !== 'person'
          )
            continue;
          for (const [position, residue] of requestResidues(entries, erasing))
            replacements.push({ ...key, position, residue });
          done.push(key);
        }
        await replaceBodies(manager, record, replacements, { actor, detail: { of, reason } });
        for (const holder of this.holders) await holder.forgetRequests?.(manager, done);
        erased.entries += replacements.length;
        erased.requests += done.length;
      });
    }
    if (erased.entries === 0) return erased;
    const requestId = of === 'request' ? keys[0]?.requestId : undefined;
    const detail = { of, reason, requestId, ...erased };
    const position = await this.ledger.record({ type: ERASURE_MADE, gate, actor, detail });
    await this.fold.settle([...pseudonyms.keys()]);
    return { ...erased, position };
  }

  /** Replaces a person's names throughout the log, all at once or not at all. Their counts stay, under a pseudonym. */
  async erasePerson({ name, aliases, reason, dryRun }: PersonErasure, by: string): Promise<Erased> {
    const pseudonyms = new Map([name, ...aliases].map((spelling) => [spelling, newPseudonym()]));
    const remover = new NameRemover(pseudonyms);
    // The long search runs while ingest goes on. Only what arrived meanwhile is searched with the log held.
    const searched = await this.reader.size();
    const early = await this.mentions(this.postgres.manager, remover, 0, searched);

    const erased = await this.ledger.transact(async (manager, record): Promise<Erased> => {
      const mentions = [
        ...early,
        ...(await this.mentions(manager, remover, searched, Number.MAX_SAFE_INTEGER)),
      ];
      const holds = await standingHolds(manager);
      const hold = mentions.map((mention) => holdOn(holds, mention)).find(Boolean);
      if (hold) throw heldBy(hold);
      const counts = { entries: mentions.length, requests: requestsAmong(mentions) };
      if (dryRun) return counts;

      const actor = remover.fromIdentity(by);
      for (let start = 0; start < mentions.length; start += ENTRIES_PER_WRITE) {
        const positions = mentions.slice(start, start + ENTRIES_PER_WRITE).map(({ position }) => position);
        const replacements = (await rowsAt(manager, positions)).flatMap((row) => {
          const residue = residueWithout(remover, row);
          return residue ? { ...row, residue } : [];
        });
        await replaceBodies(manager, record, replacements, { actor, detail: { of: 'person' } });
      }
      for (const [spelling, pseudonym] of pseudonyms) await this.forgetPerson(manager, spelling, pseudonym);
      const detail = { of: 'person', reason: reason && remover.fromText(reason), ...counts };
      return { ...counts, position: await record({ type: ERASURE_MADE, actor, detail }) };
    });
    if (!dryRun) await this.fold.settle([...pseudonyms.keys()]);
    return erased;
  }

  private async mentions(manager: EntityManager, remover: NameRemover, after: number, upTo: number) {
    const mentions: Mention[] = [];
    for await (const rows of scan(manager, after, upTo)) {
      for (const row of rows) {
        const { position, gate, requestId } = row;
        if (residueWithout(remover, row)) mentions.push({ position, gate, requestId });
      }
    }
    return mentions;
  }

  private async forgetPerson(manager: EntityManager, name: string, pseudonym: string): Promise<void> {
    for (const holder of this.holders) await holder.forgetPerson?.(manager, name, pseudonym);
    await manager.query('UPDATE people SET name = $2 WHERE name = $1', [name, pseudonym]);
    // A gate's key is no person's way in, and revoking it would stop the gate's reports.
    await manager.query(
      `UPDATE credentials SET name = $2, revoked_at = coalesce(revoked_at, CASE WHEN role <> 'gate' THEN $3::timestamptz END)
       WHERE name = $1`,
      [name, pseudonym, this.clock.date()],
    );
  }
}
