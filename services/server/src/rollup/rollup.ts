import { foldRequest, foldTally } from '@gatewatch/core/fold/fold';
import { Injectable } from '@nestjs/common';
import { LedgerReader, type Span } from '../ledger/ledger-reader';
import { Log } from '../log';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouseWriter } from '../stores/clickhouse-writer';
import { Postgres } from '../stores/postgres';
import { DailyRollups } from './daily-rollups';
import type { FoldedHistory } from './fact-rows';
import { FactWriter } from './fact-writer';
import { RollupProgress } from './rollup-progress';
import { NOTHING_ROLLED_UP, type RollupState, RollupStateWriter } from './rollup-state';

/** Raise this whenever the fold would give other facts for the same events: every install then rebuilds. */
const FOLD_VERSION = 1;
const ENTRIES_PER_STEP = 40_000;

export const ROLLUP_LOCK = 'rollup';

/** Something else that is derived from requests. It sees each at least once after every change, so it must bear repeats. */
export interface Follower {
  follow(requests: FoldedHistory[]): Promise<void>;
  /** Drops what was derived, before a rebuild. */
  forget?(): Promise<void>;
}

/** Follows the ledger and keeps ClickHouse level with it. A crash at any point only repeats work. Call under ROLLUP_LOCK. */
@Injectable()
export class Rollup {
  private readonly followers: Follower[] = [];

  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: LedgerReader,
    private readonly settings: SettingsStore,
    private readonly progress: RollupProgress,
    private readonly states: RollupStateWriter,
    private readonly facts: FactWriter,
    private readonly daily: DailyRollups,
    private readonly writer: ClickHouseWriter,
    private readonly log: Log,
  ) {}

  addFollower(follower: Follower): void {
    this.followers.push(follower);
  }

  private get definition(): string {
    return `${FOLD_VERSION} ${this.settings.defaults.timeZone}`;
  }

  /** Rolls up what the log holds now, and returns the state that this reaches. */
  async catchUp(): Promise<RollupState> {
    const state = await this.progress.current();
    const size = await this.ledger.size();
    if (
      state.definition !== this.definition ||
      state.root !== (await this.ledger.rootAt(Math.min(state.position, size)))
    ) {
      if (size > 0) this.log.info('ClickHouse does not match the ledger; rebuilding', { entries: size });
      await this.empty(state);
    }
    while (state.position < size && !this.postgres.stopping) {
      const span = { after: state.position, upTo: Math.min(size, state.position + ENTRIES_PER_STEP) };
      for (const gate of await this.fold(span, state)) await this.refoldGate(gate, state);
      await this.states.save(state, { position: span.upTo, root: await this.ledger.rootAt(span.upTo) });
    }
    return state;
  }

  async rebuild(): Promise<RollupState> {
    await this.empty(await this.progress.current());
    const state = await this.catchUp();
    await this.daily.settle(state);
    return state;
  }

  private async empty(state: RollupState): Promise<void> {
    // Saved first without a definition, so that a crash in the middle empties again.
    await this.states.save(state, NOTHING_ROLLED_UP);
    for (const table of ['fact_versions', 'daily']) await this.writer.command(`TRUNCATE TABLE ${table}`);
    await this.postgres.query('DELETE FROM gates');
    for (const follower of this.followers) await follower.forget?.();
    await this.states.save(state, { definition: this.definition, root: await this.ledger.rootAt(0) });
  }

  /** Folds what a span touches. Returns the gates whose settings changed within it. */
  private async fold(span: Span, state: RollupState): Promise<Set<string>> {
    const settingsOf = await this.settings.snapshot();
    const changedGates = new Set<string>();
    const tallies: FoldedHistory[] = [];
    for (const entry of await this.ledger.entriesWithoutRequest(span)) {
      if (entry.source === 'gatewatch') {
        if (entry.body.refoldsGate && entry.body.gate) changedGates.add(entry.body.gate);
      } else if (entry.body.type === 'tallied') {
        const { gate } = entry.body;
        tallies.push({ gate, requestId: '', entries: [entry], ...foldTally(entry.body, settingsOf(gate)) });
      }
    }
    await this.facts.write(tallies, state);

    // One chunk is stored while the next is read and folded. Writes stay in order, and none outlives the lock.
    let storing: Promise<void> = Promise.resolve();
    try {
      for await (const histories of this.ledger.histories(await this.ledger.touchedRequests(span))) {
        const requests = histories.map(({ gate, requestId, entries }) => {
          const { request, reviews } = foldRequest(entries, settingsOf(gate));
          return { gate, requestId, entries, request, reviews };
        });
        await storing;
        storing = this.store(requests, state);
        storing.catch(() => undefined);
      }
    } finally {
      await storing;
    }
    return changedGates;
  }

  private async store(requests: FoldedHistory[], state: RollupState): Promise<void> {
    await this.facts.write(requests, state);
    for (const follower of this.followers) await follower.follow(requests);
  }

  private async refoldGate(gate: string, state: RollupState): Promise<void> {
    for (let after = 0; after < state.position; after += ENTRIES_PER_STEP) {
      await this.fold({ after, upTo: Math.min(state.position, after + ENTRIES_PER_STEP), gate }, state);
      // Shows those who wait for a position that the rollup is at work.
      await this.states.save(state, {});
    }
  }
}
