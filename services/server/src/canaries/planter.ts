import { afterDecision, boundedShortfall } from '@gatewatch/core/canaries/planting';
import { foldRequest } from '@gatewatch/core/fold/fold';
import type { SettingsOf } from '@gatewatch/core/settings/gate-settings';
import { localTime, MINUTE } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { IsNull, LessThanOrEqual, Not } from 'typeorm';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { People } from '../rollup/people';
import { SettingsStore } from '../settings/settings-store';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { CanaryGate, Plant } from './canary.entities';
import { closePlants } from './closing';
import { Library } from './library';
import { Nursery } from './nursery';
import { secureRandom } from './secure-random';

/** A decision older than this is no longer a sign that its reviewer is at work. */
const FRESH = 15 * MINUTE;
/** A canary falls due up to this long after the decision that caused it, so it does not tread on its heels. */
const LONGEST_DELAY = 10 * MINUTE;
const MOST_ENTRIES_BEHIND = 200_000;

/** Decides when canaries are planted, and gives up on those that nobody takes. Call under one lock. */
@Injectable()
export class Planter {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
    private readonly settings: SettingsStore,
    private readonly people: People,
    private readonly library: Library,
    private readonly nursery: Nursery,
    private readonly clock: Clock,
  ) {}

  async plantAll(): Promise<void> {
    await this.closeOverdue();
    const size = await this.reader.size();
    for (const state of await this.postgres.manager.findBy(CanaryGate, { armed: true })) {
      if (state.weighedUpTo < size) await this.plant(state, size);
    }
  }

  /** Makes one due at once, for trying a gate's wiring, unless such a one is waiting already. */
  async plantNow(gate: string, kind: 'bad' | 'good', reviewer: string | undefined): Promise<void> {
    const person =
      reviewer === undefined ? null : ((await this.people.enrol([reviewer])).get(reviewer) ?? null);
    const due = {
      gate,
      state: 'waiting' as const,
      person: person ?? IsNull(),
      dueAt: LessThanOrEqual(this.clock.date()),
    };
    if (await this.postgres.manager.existsBy(Plant, due)) return;
    const plantedOn = this.today(await this.settings.of(gate));
    const order = { gate, kind, followUp: false, person, plantedOn, delay: 0 };
    const plant = await this.nursery.prepare(order, await this.library.active(gate));
    if (!plant)
      throw new Problem(
        409,
        'No template in use is for an action that this gate has sent to a person in the last 28 days.',
      );
    if (!(await this.store(gate, [plant], {}))) throw new Problem(409, 'The gate is not armed.');
  }

  private today(settingsOf: SettingsOf): string {
    return localTime(this.clock.now(), settingsOf().timeZone).date;
  }

  private async plant(state: CanaryGate, size: number): Promise<void> {
    const { gate } = state;
    const settingsOf = await this.settings.of(gate);
    const decisions = await this.freshDecisions(state, size, settingsOf);
    const plantedOn = this.today(settingsOf);
    const fresh: Plant[] = [];
    let { shortfall } = state;

    if (decisions.length > 0) {
      const keys = await this.people.enrol([...new Set(decisions.map(({ reviewer }) => reviewer))]);
      const select = { person: true, state: true, plantedOn: true };
      const earlier = await this.postgres.manager.find(Plant, {
        select,
        where: [
          { gate, plantedOn },
          { gate, state: 'waiting' },
        ],
      });
      const templates = await this.library.active(gate);
      for (const { reviewer, action } of decisions) {
        const person = keys.get(reviewer) as number;
        const all = [...earlier, ...fresh];
        const today = all.filter((plant) => plant.plantedOn === plantedOn);
        const chance = {
          settings: settingsOf(action),
          shortfall,
          followingUp: state.claimsByName && state.followUps.includes(person),
          waiting: all.some((plant) => plant.person === person && plant.state === 'waiting'),
          plantedToday: {
            gate: today.length,
            person: today.filter((plant) => plant.person === person).length,
          },
        };
        const planting = afterDecision(chance, secureRandom);
        shortfall = planting.shortfall;
        if (!planting.plant) continue;
        const order = {
          ...planting.plant,
          gate,
          person,
          action,
          plantedOn,
          delay: secureRandom() * LONGEST_DELAY,
        };
        const plant = await this.nursery.prepare(
          order,
          templates.filter((template) => settingsOf(template.action).canaryShare > 0),
        );
        if (plant) fresh.push(plant);
      }
    }
    const progress = { weighedUpTo: size, shortfall };
    if (fresh.length > 0) await this.store(gate, fresh, progress);
    else await this.postgres.manager.update(CanaryGate, { gate }, progress);
  }

  private async freshDecisions({ gate, weighedUpTo }: CanaryGate, size: number, settingsOf: SettingsOf) {
    const since = this.clock.now() - FRESH;
    const after = Math.max(weighedUpTo, size - MOST_ENTRIES_BEHIND);
    const keys = await this.postgres.query<RequestKey>(sql('canaries/fresh-decisions'), [
      gate,
      after,
      size,
      new Date(since),
    ]);
    const decisions: { reviewer: string; action: string | undefined }[] = [];
    for await (const histories of this.reader.histories(keys)) {
      for (const { entries } of histories) {
        const { request, reviews } = foldRequest(entries, settingsOf);
        if (request.route === 'propose_only') continue;
        for (const { reviewer, decidedAt = 0, counts } of reviews) {
          if (reviewer && counts.decisions && decidedAt >= since)
            decisions.push({ reviewer, action: request.action });
        }
      }
    }
    return decisions;
  }

  /** In the log's turn, so that nothing is added behind the back of a disarming. */
  private store(gate: string, plants: Plant[], progress: Partial<CanaryGate>): Promise<boolean> {
    return this.ledger.transact(async (manager) => {
      const { affected } = await manager.update(
        CanaryGate,
        { gate, armed: true },
        { armed: true, ...progress },
      );
      if (affected) await manager.insert(Plant, plants);
      return affected === 1;
    });
  }

  private async closeOverdue(): Promise<void> {
    const overdue = { state: Not<Plant['state']>('closed'), closesAt: LessThanOrEqual(this.clock.date()) };
    const candidates = await this.postgres.manager.findBy(Plant, overdue);
    if (candidates.length === 0) return;
    const reported = new Set<string>();
    for await (const histories of this.reader.histories(candidates)) {
      for (const { gate, requestId, entries } of histories) {
        if (entries.some(({ source }) => source !== 'gatewatch')) reported.add(`${gate}\n${requestId}`);
      }
    }
    const wasReported = ({ gate, requestId }: Plant) => reported.has(`${gate}\n${requestId}`);

    await this.ledger.transact(async (manager, record) => {
      const plants = await manager.findBy(Plant, overdue);
      await closePlants(manager, record, plants, (plant) => (wasReported(plant) ? 'expired' : 'undelivered'));
      for (const { gate } of plants.filter((plant) => !wasReported(plant) && !plant.followUp)) {
        const { shortfall } = await manager.findOneByOrFail(CanaryGate, { gate });
        await manager.update(CanaryGate, { gate }, { shortfall: boundedShortfall(shortfall + 1) });
      }
    });
  }
}
