import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { spanOf } from '@gatewatch/core/experiments/assignment';
import {
  type Experiment,
  overlap,
  type Plan,
  type Proposal,
  stateOf,
} from '@gatewatch/core/experiments/plan';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { StoredExperiment } from './experiment.entity';

export const frozenPlan = ({ name, frozen }: Experiment): Problem =>
  new Problem(
    409,
    `The plan of "${name}" was frozen at position ${frozen.position} of the log and cannot change. Stop it, and start another under a new name.`,
  );

const inUtc = (time: string): string => new Date(time).toISOString();

function planOf(
  { hypothesis, startsAt, endsAt, salt, ...rest }: Proposal,
  defaults: Pick<Plan, 'startsAt' | 'salt'>,
): Plan {
  return {
    ...rest,
    hypothesis: hypothesis ?? null,
    startsAt: inUtc(startsAt ?? defaults.startsAt),
    endsAt: endsAt === undefined ? null : inUtc(endsAt),
    salt: salt ?? defaults.salt,
  };
}

@Injectable()
export class ExperimentStore {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly clock: Clock,
  ) {}

  /** Newest first. */
  async list(gate: string, manager = this.postgres.manager): Promise<Experiment[]> {
    const stored = await manager.find(StoredExperiment, { where: { gate }, order: { position: 'DESC' } });
    return stored.map((row) => this.describe(row));
  }

  async find(gate: string, name: string, manager = this.postgres.manager): Promise<Experiment> {
    const stored = await manager.findOneBy(StoredExperiment, { gate, name });
    if (!stored) throw new Problem(404, `The gate "${gate}" has no experiment named "${name}".`);
    return this.describe(stored);
  }

  /** Freezes a plan in the log. Sending the same plan again returns the first. */
  start(gate: string, proposal: Proposal, actor: string): Promise<Experiment> {
    return this.ledger.transact(async (manager, record) => {
      const { name } = proposal;
      const existing = await manager.findOneBy(StoredExperiment, { gate, name });
      if (existing) {
        if (isDeepStrictEqual(planOf(proposal, existing.plan), existing.plan)) return this.describe(existing);
        throw frozenPlan(this.describe(existing));
      }
      const frozenAt = this.clock.date();
      const plan = planOf(proposal, {
        startsAt: frozenAt.toISOString(),
        salt: randomBytes(8).toString('hex'),
      });
      const { start, end } = spanOf(plan);
      if (end <= start) throw Problem.ofField('endsAt', `must be after the start, ${plan.startsAt}`);
      if (start < frozenAt.getTime() && proposal.salt === undefined) {
        throw Problem.ofField(
          'startsAt',
          'is in the past. Leave it out to start now, or give the "salt" that the gate has assigned with since then',
        );
      }
      await this.refuseOverlap(gate, plan, manager);

      const detail = { ...plan, arms: plan.arms.map((arm) => ({ ...arm })) };
      const position = await record({ type: 'experiment_started', gate, actor, detail });
      const stored = { gate, name, plan, frozenAt, frozenBy: actor, position, stoppedAt: null };
      await manager.insert(StoredExperiment, stored);
      return this.describe(stored);
    });
  }

  /** Ends it now, unless it has ended. Later answers to its requests still count. */
  stop(gate: string, name: string, actor: string): Promise<Experiment> {
    return this.ledger.transact(async (manager, record) => {
      if ((await this.find(gate, name, manager)).state !== 'ended') {
        await manager.update(StoredExperiment, { gate, name }, { stoppedAt: this.clock.date() });
        await record({ type: 'experiment_stopped', gate, actor, detail: { name } });
      }
      return this.find(gate, name, manager);
    });
  }

  private async refuseOverlap(gate: string, plan: Plan, manager: EntityManager): Promise<void> {
    const other = (await this.list(gate, manager)).find((experiment) => overlap(experiment, plan));
    if (!other) return;
    const mend = other.endsAt === null ? 'Stop that one first' : `Start at ${other.endsAt} or later`;
    throw Problem.ofField(
      'action',
      `overlaps the experiment "${other.name}", and a request can show only one card. ${mend}`,
      409,
    );
  }

  private describe({ plan: frozen, frozenAt, frozenBy, position, stoppedAt }: StoredExperiment): Experiment {
    const plan = { ...frozen, endsAt: stoppedAt?.toISOString() ?? frozen.endsAt };
    return {
      ...plan,
      state: stateOf(plan, this.clock.now()),
      frozen: { at: frozenAt.toISOString(), by: frozenBy, position },
      declaredAfterwards: spanOf(plan).start < frozenAt.getTime(),
    };
  }
}
