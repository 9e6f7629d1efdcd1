import { randomUUID } from 'node:crypto';
import type { Operation } from '@gatewatch/core/events/operations';
import type { GateEvent } from '@gatewatch/core/events/schema';
import type { Frontier } from '@gatewatch/core/log/tree';
import { Injectable } from '@nestjs/common';
import type { EntityManager, QueryRunner } from 'typeorm';
import { Clock } from '../clock';
import { Postgres } from '../stores/postgres';
import { type Draft, draftOf } from './draft';
import { insertAfter, readFrontier, readStored, type Stored, takeTurn } from './ledger-table';
import { sift, type Sifted } from './sift';

export interface Receipt {
  accepted: number;
  duplicates: number;
  /** The size of the log once this call was in it. */
  position: number;
}

export type Appended = Receipt | { conflicts: number[] };

/** Adds operations to the log within the surrounding transaction, and returns the log's new size. */
export type RecordOperations = (...operations: Operation[]) => Promise<number>;

interface Call {
  drafts: Draft[];
  bytes: number;
  resolve(appended: Appended): void;
  reject(error: unknown): void;
}

interface Committed {
  frontier: Frontier;
  sifted: Sifted[];
}

const GROUP_BYTES = 4 * 2 ** 20;
const UNIQUE_VIOLATION = '23505';

/** The only writer of the log. Whatever it acknowledges has been committed. */
@Injectable()
export class Ledger {
  private readonly waiting: Call[] = [];
  private draining = false;
  /** Where this process last saw the log end. Only a guess: the insert checks it. */
  private frontier: Frontier | undefined;

  constructor(
    private readonly postgres: Postgres,
    private readonly clock: Clock,
  ) {}

  /** Stores all of the events or none. Calls that wait at the same time share one commit. */
  append(events: GateEvent[], source: 'api' | 'import'): Promise<Appended> {
    const drafts = events.map((event) => draftOf(event, source));
    const bytes = drafts.reduce((sum, draft) => sum + draft.body.length, 0);
    return new Promise((resolve, reject) => {
      this.waiting.push({ drafts, bytes, resolve, reject });
      if (this.draining) return;
      this.draining = true;
      setImmediate(() => void this.drain());
    });
  }

  /** The indexes of the events whose id is taken by other content. Stores nothing. */
  async conflictsOf(events: GateEvent[]): Promise<number[]> {
    const drafts = events.map((event) => draftOf(event, 'import'));
    const eventKeys = drafts.map((draft) => draft.eventKey);
    return sift(drafts, await readStored(this.postgres.manager, eventKeys)).conflicts;
  }

  /**
   * Runs `work` in a transaction that holds the log's turn, so a change of state and its entry commit
   * together, and no two such transactions overlap in any process. Keep it short: ingest waits.
   */
  transact<Result>(
    work: (manager: EntityManager, record: RecordOperations) => Promise<Result>,
  ): Promise<Result> {
    return this.postgres.source.transaction(async (manager) => {
      await takeTurn(manager);
      let frontier: Frontier | undefined;
      return work(manager, async (...operations) => {
        const at = this.clock.date().toISOString();
        const drafts = operations.map((operation) =>
          draftOf({ ...operation, id: randomUUID(), at }, 'gatewatch'),
        );
        frontier = await this.insertInTurn(manager, frontier ?? (await readFrontier(manager)), drafts);
        return frontier.size;
      });
    });
  }

  record(...operations: Operation[]): Promise<number> {
    return this.transact((_, record) => record(...operations));
  }

  /** Records an operation on a request, unless it has one of that type already. */
  recordOnce(operation: Operation): Promise<number | undefined> {
    return this.transact(async (manager, record) => {
      const query = 'SELECT 1 FROM ledger WHERE request_id = $1 AND gate = $2 AND type = $3';
      const earlier = await manager.query<unknown[]>(query, [
        operation.requestId,
        operation.gate,
        operation.type,
      ]);
      return earlier.length > 0 ? undefined : record(operation);
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      let bytes = 0;
      const overflow = this.waiting.findIndex(
        (call, index) => (bytes += call.bytes) > GROUP_BYTES && index > 0,
      );
      await this.commit(this.waiting.splice(0, overflow === -1 ? Infinity : overflow));
    }
    this.draining = false;
  }

  private async commit(group: Call[]): Promise<void> {
    try {
      const { frontier, sifted } =
        (await this.commitIfAllNew(group)) ?? (await this.commitAfterChecking(group));
      this.frontier = frontier;
      group.forEach((call, index) => {
        const { fresh, conflicts } = sifted[index] as Sifted;
        const duplicates = call.drafts.length - fresh.length;
        call.resolve(
          conflicts.length > 0
            ? { conflicts }
            : { accepted: fresh.length, duplicates, position: frontier.size },
        );
      });
    } catch (error) {
      this.frontier = undefined;
      for (const call of group) call.reject(error);
    }
  }

  /** The usual case in one round trip. It stores nothing if an id is taken or another writer came first. */
  private async commitIfAllNew(group: Call[]): Promise<Committed | undefined> {
    if (!this.frontier) return undefined;
    const known = new Map<string, Stored>();
    const sifted = group.map((call) => sift(call.drafts, known));
    if (sifted.some(({ conflicts }) => conflicts.length > 0)) return undefined;
    const runner = this.postgres.source.createQueryRunner();
    try {
      const drafts = sifted.flatMap(({ fresh }) => fresh);
      const frontier = await insertAfter(runner, this.frontier, drafts, this.clock.date().toISOString());
      return frontier && { frontier, sifted };
    } catch (error) {
      if ((error as { code?: string }).code === UNIQUE_VIOLATION) return undefined;
      throw error;
    } finally {
      await runner.release();
    }
  }

  private commitAfterChecking(group: Call[]): Promise<Committed> {
    return this.postgres.source.transaction(async (manager) => {
      await takeTurn(manager);
      const eventKeys = group.flatMap((call) => call.drafts.map((draft) => draft.eventKey));
      const known = await readStored(manager, eventKeys);
      const sifted = group.map((call) => sift(call.drafts, known));
      const drafts = sifted.flatMap(({ fresh }) => fresh);
      return { frontier: await this.insertInTurn(manager, await readFrontier(manager), drafts), sifted };
    });
  }

  private async insertInTurn(manager: EntityManager, after: Frontier, drafts: Draft[]): Promise<Frontier> {
    const frontier = await insertAfter(
      manager.queryRunner as QueryRunner,
      after,
      drafts,
      this.clock.date().toISOString(),
    );
    if (!frontier) throw new Error('The log grew while this writer held the turn');
    return frontier;
  }
}
