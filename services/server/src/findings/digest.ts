import { FINDING_TITLES } from '@gatewatch/core/findings/judge';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { addDays, localTime, mondayOf } from '@gatewatch/core/time/calendar';
import { duration, outOf, percent, plural } from '@gatewatch/core/wording/figures';
import { Injectable } from '@nestjs/common';
import { GATEWATCH } from '../access/credentials';
import { Outbox } from '../alerts/outbox';
import { MetricsReader } from '../analytics/metrics-reader';
import { Scopes } from '../analytics/scope';
import { Clock } from '../clock';
import { Postgres } from '../stores/postgres';
import { FindingsReader } from './findings-reader';

const FROM_HOUR = 8;

@Injectable()
export class Digest {
  constructor(
    private readonly postgres: Postgres,
    private readonly scopes: Scopes,
    private readonly metrics: MetricsReader,
    private readonly findings: FindingsReader,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Queues last week's digest from Monday morning in the gate's zone, unless it has gone out. A gate that is only history gets none. */
  async queueIfDue({ gate, today, timeZone, lastDay }: GateSummary): Promise<void> {
    const monday = mondayOf(today);
    const week = { from: addDays(monday, -7), to: addDays(monday, -1) };
    const alert = { key: `digest\n${gate}\n${monday}`, type: 'digest.weekly', gate } as const;
    if (
      lastDay < addDays(monday, -28) ||
      (today === monday && localTime(this.clock.now(), timeZone).hour < FROM_HOUR)
    )
      return;
    if (!(await this.outbox.isAwaited(alert))) return;

    const [row] = await this.metrics.rows(await this.scopes.of({ gate, ...week }, GATEWATCH), []);
    const { findings, gates } = await this.findings.read({ gate }, GATEWATCH);
    const [health] = gates;
    if (!row || !health) return;
    const { decisions, approvalRate, readSeconds, catchRate } = row;
    const figures = [
      plural(decisions, 'decision'),
      approvalRate.of > 0 && `${percent(approvalRate.value)} approved`,
      readSeconds.of > 0 && `a median of ${duration(readSeconds.p50)} on the card`,
      catchRate.of > 0 && `${outOf(catchRate)} bad tests caught`,
    ];
    const open = findings.map(({ kind, level }) => `${FINDING_TITLES[kind]} (${level})`);
    const lines = [
      health.summary,
      `Last week: ${figures.filter(Boolean).join(', ')}.`,
      open.length > 0 && `Open: ${[...new Set(open)].join('; ')}.`,
      health.advice,
    ];
    await this.outbox.add(this.postgres.manager, {
      ...alert,
      text: lines.filter(Boolean).join('\n'),
      page: { path: '/overview/' },
      data: {
        ...week,
        state: health.state,
        decisions,
        approvalRate,
        catchRate,
        findings: findings.map(({ id, kind, level, summary }) => ({ id, kind, level, summary })),
      },
    });
  }
}
