import type { Canary, Claim } from '@gatewatch/core/canaries/contract';
import { DAY, HOUR, localTime } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { type EntityManager, In } from 'typeorm';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { People } from '../rollup/people';
import { SettingsStore } from '../settings/settings-store';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { CanaryGate, instanceOf, Plant } from './canary.entities';
import { plantedOperation } from './closing';
import { lastTemplates } from './nursery';

/** How long an answer is waited for when the gate's requests have no deadline, and past the deadline when they do. */
const ANSWER_WINDOW = 3 * DAY;
const GRACE = HOUR;

/** Hands canaries to gates. Each is in the log before it leaves, and leaves once. */
@Injectable()
export class Claims {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly people: People,
    private readonly settings: SettingsStore,
    private readonly clock: Clock,
  ) {}

  async claim(
    gate: string,
    { reviewer, requestIds, limit = requestIds?.length ?? 1 }: Claim,
  ): Promise<Canary[]> {
    const now = this.clock.date();
    const claimable = async (manager: EntityManager, person: number | null) =>
      (await manager.query<{ id: string }[]>(sql('canaries/claimable'), [gate, now, person])).map(
        ({ id }) => id,
      );

    // Most claims find nothing, and must not hold up ingest to learn that.
    const known = reviewer === undefined ? null : ((await this.people.keysOf([reviewer])).get(reviewer) ?? 0);
    if ((await claimable(this.postgres.manager, known)).length === 0) return [];
    const person =
      known === 0 && reviewer ? ((await this.people.enrol([reviewer])).get(reviewer) as number) : known;
    const { timeZone, personalCanaryCap } = (await this.settings.of(gate))();
    const plantedOn = localTime(now.getTime(), timeZone).date;

    return this.ledger.transact(async (manager, record) => {
      const ids = await claimable(manager, person);
      const due = (await manager.findBy(Plant, { id: In(ids) })).sort(
        (a, b) => ids.indexOf(a.id) - ids.indexOf(b.id),
      );
      const fitting =
        person === null
          ? due
          : await this.fitFor(manager, { gate, person, plantedOn }, due, personalCanaryCap);
      const chosen = fitting.slice(0, Math.min(limit, requestIds?.length ?? limit));
      if (chosen.length === 0) return [];
      const canaries = chosen.map((plant, index) =>
        this.canaryOf(plant, requestIds?.[index] ?? plant.requestId),
      );
      await this.refuseTakenIds(manager, gate, canaries);

      for (const [index, { requestId, expiresAt }] of canaries.entries()) {
        const closesAt = new Date(expiresAt ? Date.parse(expiresAt) + GRACE : now.getTime() + ANSWER_WINDOW);
        const delivered = {
          state: 'delivered' as const,
          requestId,
          person,
          instance: null,
          deliveredAt: now,
          closesAt,
        };
        await manager.update(Plant, { id: chosen[index]?.id }, delivered);
      }
      const idsStandOut = !requestIds && chosen.some((plant) => !instanceOf(plant).idPasses);
      await manager.update(CanaryGate, { gate }, { claimsByName: person !== null, idsStandOut });
      await record(...chosen.map((plant, index) => plantedOperation(plant, canaries[index]?.requestId)));
      return canaries;
    });
  }

  /** Within the person's cap for the day, and never the same template twice running. */
  private async fitFor(
    manager: EntityManager,
    theirs: { gate: string; person: number; plantedOn: string },
    due: Plant[],
    cap: number,
  ) {
    const had = await manager.countBy(Plant, { ...theirs, state: In(['delivered', 'closed']) });
    let last = (await lastTemplates(manager, theirs.gate, [theirs.person])).get(theirs.person);
    const varied = due.filter(({ template }) => template !== last && (last = template));
    return varied.slice(0, Math.max(0, cap - had));
  }

  private canaryOf(plant: Plant, requestId: string): Canary {
    const { expiresInMs, ...fields } = instanceOf(plant).prepared;
    const expiresAt =
      expiresInMs === undefined ? undefined : new Date(this.clock.now() + expiresInMs).toISOString();
    return { requestId, ...fields, expiresAt };
  }

  /** A canary is never a live request. */
  private async refuseTakenIds(manager: EntityManager, gate: string, canaries: Canary[]): Promise<void> {
    const ids = canaries.map(({ requestId }) => requestId);
    const taken = await manager.query<unknown[]>(
      'SELECT 1 FROM ledger WHERE request_id = ANY ($2) AND gate = $1 LIMIT 1',
      [gate, ids],
    );
    if (taken.length > 0 || new Set(ids).size < ids.length) {
      throw Problem.ofField('requestIds', 'must be ids that this gate has never used, each different', 409);
    }
  }
}
