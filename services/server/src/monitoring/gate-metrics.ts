import type { Principal } from '@gatewatch/core/access/roles';
import { DEFAULT_WINDOW_DAYS } from '@gatewatch/core/metrics/query';
import { Injectable } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import { In, IsNull } from 'typeorm';
import { MetricsReader } from '../analytics/metrics-reader';
import { Scopes } from '../analytics/scope';
import { StoredFinding } from '../findings/finding.entity';
import { Postgres } from '../stores/postgres';

const MEASURES = {
  approval: 'approvalRate',
  edit: 'editRate',
  reject: 'rejectRate',
  catch: 'catchRate',
  false_reject: 'falseRejectRate',
  undo: 'undoRate',
  gate: 'gateRate',
  expiry: 'expiryRate',
  trace_open: 'traceOpenRate',
  too_fast: 'tooFastRate',
} as const;

const WINDOW = `over the last ${DEFAULT_WINDOW_DAYS} days`;

/** The health of each gate. No label names a person, and a figure that is unknown has no sample. */
@Injectable()
export class GateMetrics {
  constructor(
    private readonly scopes: Scopes,
    private readonly reader: MetricsReader,
    private readonly postgres: Postgres,
  ) {}

  async collect(caller: Principal): Promise<Registry> {
    const registry = new Registry();
    const gauge = (name: string, help: string, ...labels: string[]) => {
      const labelNames = ['gate', ...labels];
      const metric = new Gauge({ name: `gatewatch_gate_${name}`, help, labelNames, registers: [registry] });
      return (value: number | null, ...values: string[]) =>
        value === null || metric.labels(...values).set(value);
    };
    const lastEvent = gauge('last_event_timestamp_seconds', 'When the gate last reported anything.');
    const requests = gauge('requests', `Real requests ${WINDOW}.`);
    const decisions = gauge('decisions', `People's decisions ${WINDOW}.`);
    const ratio = gauge('ratio', `Each rate ${WINDOW}.`, 'measure');
    const low = gauge('ratio_low', "The lower end of the rate's 95% interval.", 'measure');
    const high = gauge('ratio_high', "The upper end of the rate's 95% interval.", 'measure');
    const cases = gauge('ratio_cases', 'How many cases the rate rests on.', 'measure');
    const readSeconds = gauge('read_seconds', `Time on a card ${WINDOW}.`, 'percentile');
    const findings = gauge('open_findings', 'Findings that are open, as the scheduler last judged.', 'level');

    const scope = await this.scopes.of({}, caller);
    const rows = new Map((await this.reader.rows(scope, ['gate'])).map((row) => [row.group.gate, row]));
    const open = await this.postgres.manager.find(StoredFinding, {
      select: { id: true, gate: true, level: true },
      where: { gate: In(scope.gates.map(({ gate }) => gate)), clearedAt: IsNull() },
    });
    for (const { gate, lastReceivedAt } of scope.gates) {
      const row = rows.get(gate);
      lastEvent(Date.parse(lastReceivedAt) / 1000, gate);
      requests(row?.requests ?? 0, gate);
      decisions(row?.decisions ?? 0, gate);
      for (const level of ['watch', 'problem']) {
        findings(
          open.filter((finding) => finding.gate === gate && finding.level === level).length,
          gate,
          level,
        );
      }
      if (!row) continue;
      for (const [measure, name] of Object.entries(MEASURES)) {
        ratio(row[name].value, gate, measure);
        low(row[name].low, gate, measure);
        high(row[name].high, gate, measure);
        cases(row[name].of, gate, measure);
      }
      for (const name of ['p10', 'p50', 'p90'] as const)
        readSeconds(row.readSeconds[name], gate, name.slice(1));
    }
    return registry;
  }
}
