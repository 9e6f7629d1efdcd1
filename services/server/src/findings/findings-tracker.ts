import type { Principal } from '@gatewatch/core/access/roles';
import type { Finding, FindingRecord, Health } from '@gatewatch/core/findings/finding';
import { FINDING_TITLES } from '@gatewatch/core/findings/judge';
import { DAY } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { type EntityManager, In, IsNull, Not } from 'typeorm';
import { GATEWATCH } from '../access/credentials';
import { Outbox } from '../alerts/outbox';
import { CanaryGate } from '../canaries/canary.entities';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { People } from '../rollup/people';
import { Postgres } from '../stores/postgres';
import { StoredFinding } from './finding.entity';
import { FindingsReader } from './findings-reader';

/** A finding that comes back within this time is the same one, hovering at its threshold. It does not alert again. */
const SAME_FINDING_WITHIN = 7 * DAY;
const UNACKNOWLEDGED = { acknowledgedBy: null, acknowledgedAt: null, note: null };

/** Follows findings on the live window as they open, worsen and clear. */
@Injectable()
export class FindingsTracker {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly reader: FindingsReader,
    private readonly people: People,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Judges a gate now, stores what changed, and queues the alerts. */
  track(gate: string): Promise<void> {
    return this.postgres.exclusively('tracking', async () => {
      const { findings, gates } = await this.reader.read({ gate }, GATEWATCH);
      await this.postgres.source.transaction(async (manager) => {
        const ids = findings.map(({ id }) => id);
        await manager.update(
          StoredFinding,
          { gate, clearedAt: IsNull(), id: Not(In(ids)) },
          { clearedAt: this.clock.date() },
        );
        const known = new Map(
          (await manager.findBy(StoredFinding, { gate })).map((stored) => [stored.id, stored]),
        );
        for (const finding of findings) await this.store(manager, finding, known.get(finding.id));
      });
      for (const health of gates) await this.orderFollowUps(health);
    });
  }

  private async store(
    manager: EntityManager,
    finding: Finding,
    earlier: StoredFinding | undefined,
  ): Promise<void> {
    const { id, gate, kind, level, summary, advice } = finding;
    const continues =
      earlier && (!earlier.clearedAt || this.clock.now() - earlier.clearedAt.getTime() < SAME_FINDING_WITHIN);
    const worsened = continues && level === 'problem' && earlier.alertedLevel === 'watch';
    const life = continues
      ? earlier
      : { openedAt: this.clock.date(), alertedLevel: level, ...UNACKNOWLEDGED };
    const stored = {
      ...life,
      ...(worsened && { alertedLevel: level, ...UNACKNOWLEDGED }),
      id,
      gate,
      kind,
      level,
      summary,
      clearedAt: null,
    };
    await manager.upsert(StoredFinding, stored, ['id']);
    if (continues && !worsened) return;

    const where = finding.reviewer === undefined ? '' : " in one reviewer's queue";
    await this.outbox.add(manager, {
      key: `${id} ${life.openedAt.toISOString()} ${level}`,
      type: worsened ? 'finding.worsened' : 'finding.opened',
      gate,
      text: `${FINDING_TITLES[kind]}${where} (${level}). ${summary} ${advice}`,
      page: { path: '/overview/' },
      data: { id, kind, level, summary, advice },
    });
  }

  private async orderFollowUps({ gate, standings }: Health): Promise<void> {
    const keys = await this.people.keysOf(
      standings.filter(({ followUp }) => followUp).map(({ reviewer }) => reviewer),
    );
    await this.postgres.manager.update(CanaryGate, { gate }, { followUps: [...keys.values()] });
  }

  async acknowledge(gate: string, id: string, note: string, { name }: Principal): Promise<void> {
    const open = { id, gate, clearedAt: IsNull() };
    // It may be on screen before the scheduler has seen it.
    if (!(await this.postgres.manager.existsBy(StoredFinding, open))) await this.track(gate);
    await this.ledger.transact(async (manager, record) => {
      const { affected } = await manager.update(StoredFinding, open, {
        acknowledgedBy: name,
        acknowledgedAt: this.clock.date(),
        note,
      });
      if (!affected)
        throw new Problem(
          404,
          'This finding is not open on the last 28 days, so there is nothing to acknowledge.',
        );
      await record({ type: 'finding_acknowledged', gate, actor: name, detail: { id, note } });
    });
  }

  async history(gate: string): Promise<FindingRecord[]> {
    const stored = await this.postgres.manager.find(StoredFinding, {
      where: { gate },
      order: { openedAt: 'DESC' },
      take: 200,
    });
    return stored.map(({ id, kind, level, summary, openedAt, clearedAt }) => ({
      ...{ id, kind, level, summary },
      openedAt: openedAt.toISOString(),
      clearedAt: clearedAt?.toISOString() ?? null,
    }));
  }
}
