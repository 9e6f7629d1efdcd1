import { groupBy } from '@gatewatch/core/statistics/grouping';
import {
  type Cell,
  CELL_COUNTS,
  CELL_REQUEST_COUNTS,
  type Day,
  DAY_COUNTS,
  type Evidence,
  RECENT_DAYS,
  type RejectionGroup,
  type RotaEvidence,
  type Stretch,
} from '@gatewatch/core/findings/evidence';
import { EARLY_DECISIONS } from '@gatewatch/core/findings/fatigue';
import { type ExceptionCount, EXCEPTIONS } from '@gatewatch/core/records/exception-kinds';
import { addDays, DAY } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { rolledUpRows, sumsOf } from '../analytics/rolled-up-rows';
import { ALL_HISTORY, during, type Scope } from '../analytics/scope';
import { Clock } from '../clock';
import { exceptionsIn } from '../records/exception-counts';
import { People } from '../rollup/people';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { CommonTexts } from './common-texts';
import { sittingsIn } from './sittings';

type OfGate<Row> = Row & { gate: string };
type CellRow = OfGate<Omit<Cell, 'reviewer' | 'recent'>> & { reviewer: number; recent: number };

const CELL_MEASURES = [...CELL_COUNTS, ...CELL_REQUEST_COUNTS];

function byGate<Row extends { gate: string }>(rows: Row[]): (gate: string) => Row[] {
  const groups = groupBy(rows, ({ gate }) => gate);
  return (gate) => groups.get(gate) ?? [];
}

/** Gathers what findings are drawn from, for every gate of a scope at once. */
@Injectable()
export class EvidenceReader {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly people: People,
    private readonly settings: SettingsStore,
    private readonly texts: CommonTexts,
    private readonly clock: Clock,
  ) {}

  async ofRotas(scope: Scope): Promise<(gate: string) => RotaEvidence> {
    const slots = {
      rows: rolledUpRows(scope.where, [
        'gate',
        'reviewer',
        'action',
        'cardVersion',
        'day',
        'lead',
        ...CELL_MEASURES,
      ]),
      daySums: sumsOf(CELL_MEASURES, 'lead'),
      sums: sumsOf(CELL_MEASURES, 'true'),
    };
    const [cellRows, answerRows, settingsOf] = await Promise.all([
      this.clickHouse.query<CellRow>(sql('findings/cells', slots), {
        ...scope.parameters,
        recentFrom: addDays(scope.to, 1 - RECENT_DAYS),
      }),
      this.clickHouse.query<OfGate<{ reviewer: number; answers: number[] }>>(
        sql('findings/answers', { scope: scope.where }),
        scope.parameters,
      ),
      this.settings.snapshot(),
    ]);
    const names = await this.people.namesOf(cellRows.map(({ reviewer }) => reviewer));
    const [cells, answers] = [byGate(cellRows), byGate(answerRows)];
    return (gate) => ({
      settingsOf: settingsOf(gate),
      cells: cells(gate).map((row) => ({
        ...row,
        reviewer: names.get(row.reviewer) ?? null,
        action: row.action || null,
        cardVersion: row.cardVersion || null,
        recent: Boolean(row.recent),
      })),
      answers: new Map(answers(gate).map((row) => [names.get(row.reviewer) ?? '', row.answers.map(Boolean)])),
    });
  }

  /** Every day with a request, up to the window's end. */
  days(scope: Scope): Promise<OfGate<Day>[]> {
    const { where, parameters } = during(scope, ALL_HISTORY.from, scope.to);
    const rows = rolledUpRows(where, ['gate', 'day', 'lead', ...DAY_COUNTS]);
    return this.clickHouse.query(
      sql('findings/days', { rows, sums: sumsOf(DAY_COUNTS, 'lead') }),
      parameters,
    );
  }

  rejections({ where, parameters }: Scope): Promise<OfGate<RejectionGroup>[]> {
    return this.clickHouse.query(sql('findings/rejections', { scope: where }), parameters);
  }

  async ofGates(scope: Scope): Promise<Map<string, Evidence>> {
    if (scope.gates.length === 0) return new Map();
    const allDays = this.days(scope);
    const [rotas, days, stretches, rejections, unverified, exceptions] = await Promise.all([
      this.ofRotas(scope),
      allDays.then(byGate),
      allDays.then((rows) => this.stretches(scope, rows)).then(byGate),
      this.rejections(scope).then(byGate),
      this.texts.of(scope, 'unverified', 3).then(byGate),
      this.exceptions(scope).then(byGate),
    ]);
    return new Map(
      scope.gates.map(({ gate, reports, today, lastReceivedAt }): [string, Evidence] => {
        const live = scope.to >= today && reports.includes('live');
        const evidence = {
          ...rotas(gate),
          ...{ from: scope.from, to: scope.to, reports },
          days: days(gate),
          daysSinceLastEvent: live ? (this.clock.now() - Date.parse(lastReceivedAt)) / DAY : undefined,
          stretches: stretches(gate),
          rejections: rejections(gate),
          unverified: unverified(gate).map((line) => ({ ...line, cards: line.rows })),
          exceptions: exceptions(gate).map(({ kind, count }) => ({
            kind,
            count,
            title: EXCEPTIONS[kind].title,
          })),
        };
        return [gate, evidence];
      }),
    );
  }

  private async stretches(scope: Scope, days: OfGate<Day>[]): Promise<OfGate<Stretch>[]> {
    const { sittings, parameters } = sittingsIn(scope, days, await this.settings.snapshot());
    const rows = await this.clickHouse.query<OfGate<Stretch>>(sql('findings/stretches', { sittings }), {
      ...parameters,
      earlyDecisions: EARLY_DECISIONS,
    });
    return rows.map((row) => ({ ...row, late: Boolean(row.late) }));
  }

  private exceptions(scope: Scope): Promise<OfGate<ExceptionCount>[]> {
    const { expression, parameters } = exceptionsIn(scope);
    return this.clickHouse.query(sql('findings/exceptions', { exceptions: expression, scope: scope.where }), {
      ...scope.parameters,
      ...parameters,
    });
  }
}
