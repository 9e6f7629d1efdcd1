import type { CanaryStatus } from '@gatewatch/core/canaries/api';
import { drillFailures, type DrillReport } from '@gatewatch/core/canaries/contract';
import { Injectable } from '@nestjs/common';
import { type EntityManager, IsNull, Not } from 'typeorm';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger, type RecordOperations } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { CanaryGate, Plant, StoredTemplate } from './canary.entities';
import { closePlants } from './closing';
import { FEWEST_TEMPLATES } from './library';

async function statusOf(manager: EntityManager, gate: string): Promise<CanaryStatus> {
  const state = await manager.findOneBy(CanaryGate, { gate });
  const activeTemplates = await manager.countBy(StoredTemplate, { gate, retiredAt: IsNull() });
  const unless = (met: unknown, words: string) => (met ? [] : [words]);
  return {
    armed: state?.armed ?? false,
    disarmed:
      state?.disarmedBy && state.disarmedAt
        ? { by: state.disarmedBy, at: state.disarmedAt.toISOString() }
        : null,
    drillPassedAt: state?.drillPassedAt?.toISOString() ?? null,
    notice: state?.notice && state.noticeAt ? { text: state.notice, at: state.noticeAt.toISOString() } : null,
    activeTemplates,
    missing: [
      ...unless(state?.drillPassedAt, 'a passed drill'),
      ...unless(state?.notice, 'a recorded notice to reviewers'),
      ...unless(activeTemplates >= FEWEST_TEMPLATES, `at least ${FEWEST_TEMPLATES} templates`),
    ],
    warnings: [
      ...unless(
        !state?.idsStandOut,
        "This gate's ids are too regular to imitate safely, so a canary's id stands out. Pass requestIds when claiming.",
      ),
      ...unless(
        !state?.armed || state.claimsByName || state.followUps.length === 0,
        'Someone needs follow-up tests, which cannot reach them until the gate claims with a reviewer’s name.',
      ),
    ],
  };
}

/** Whether a gate may be sent canaries. Every change here is logged. */
@Injectable()
export class Arming {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly clock: Clock,
  ) {}

  status(gate: string): Promise<CanaryStatus> {
    return statusOf(this.postgres.manager, gate);
  }

  /** A failed drill undoes an earlier pass, and stops planting. */
  async recordDrill(
    gate: string,
    report: DrillReport,
    actor: string,
  ): Promise<{ passed: boolean; failures: string[] }> {
    const failures = drillFailures(report);
    const passed = failures.length === 0;
    await this.ledger.transact(async (manager, record) => {
      await this.set(manager, gate, { drillPassedAt: passed ? this.clock.date() : null });
      await record({ type: 'canary_drill_reported', gate, actor, detail: { passed, failures } });
      if (!passed && (await statusOf(manager, gate)).armed)
        await this.disarmWithin(manager, record, gate, 'failed_drill', actor);
    });
    return { passed, failures };
  }

  recordNotice(gate: string, text: string, actor: string): Promise<CanaryStatus> {
    return this.ledger.transact(async (manager, record) => {
      await this.set(manager, gate, { notice: text, noticeAt: this.clock.date() });
      await record({ type: 'canary_notice_recorded', gate, actor, detail: { text } });
      return statusOf(manager, gate);
    });
  }

  arm(gate: string, actor: string): Promise<CanaryStatus> {
    return this.ledger.transact(async (manager, record) => {
      const status = await statusOf(manager, gate);
      if (status.armed) return status;
      if (status.missing.length > 0)
        throw new Problem(409, `The gate cannot be armed without ${status.missing.join(' and ')}.`);
      const position = await record({ type: 'canaries_armed', gate, actor, detail: {} });
      await this.set(manager, gate, {
        armed: true,
        disarmedBy: null,
        disarmedAt: null,
        weighedUpTo: position,
        shortfall: 0,
      });
      return statusOf(manager, gate);
    });
  }

  killSwitch(gate: string, actor: string): Promise<CanaryStatus> {
    return this.ledger.transact(async (manager, record) => {
      await this.disarmWithin(manager, record, gate, 'kill_switch', actor);
      return statusOf(manager, gate);
    });
  }

  /** Stops planting and withdraws what is outstanding. Only the kill switch leaves the drill's pass standing. */
  async disarmWithin(
    manager: EntityManager,
    record: RecordOperations,
    gate: string,
    by: NonNullable<CanaryGate['disarmedBy']>,
    actor: string,
  ): Promise<void> {
    const stopped = { armed: false, disarmedBy: by, disarmedAt: this.clock.date() };
    await this.set(manager, gate, by === 'kill_switch' ? stopped : { ...stopped, drillPassedAt: null });
    await record({ type: 'canaries_disarmed', gate, actor, detail: { cause: by } });
    await closePlants(
      manager,
      record,
      await manager.findBy(Plant, { gate, state: Not('closed') }),
      () => 'void',
    );
  }

  private async set(manager: EntityManager, gate: string, changes: Partial<CanaryGate>): Promise<void> {
    await manager.upsert(CanaryGate, { gate, ...changes }, ['gate']);
  }
}
