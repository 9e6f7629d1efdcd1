import { MEASURES } from '@gatewatch/core/fold/facts';
import { UNDO_WINDOW } from '@gatewatch/core/fold/aftermath';
import {
  COVERED_SUMS,
  type Group,
  type MetricsRow,
  metricsRow,
  NO_SPREAD,
  type Spread,
  type Sums,
} from '@gatewatch/core/metrics/metrics-row';
import type { Dimension } from '@gatewatch/core/metrics/query';
import { utcDate } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { DAILY_COLUMNS } from '../rollup/daily-rollups';
import { People } from '../rollup/people';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { rolledUpRows, sumsOf } from './rolled-up-rows';
import { gatesReporting, type Scope } from './scope';

const MOST_GROUPS = 50_000;

const EXPRESSIONS: Partial<Record<Dimension, string>> = {
  trigger: "arrayJoin(if(empty(triggers), [''], triggers))",
  week: 'toMonday(day)',
};
const ONLY_IN_FACTS: Dimension[] = ['hour', 'family', 'template'];
/** Unattended actions have no reviewer, card or reason, and tallies no trigger: by those, a gate rate would mislead. */
const KEEP_GATE_RATE: string[] = ['gate', 'action', 'hour', 'day', 'week', 'from', 'to', 'minPosition'];

const SUMS = sumsOf(MEASURES, 'counted');
const NO_SUMS = Object.fromEntries([...MEASURES, ...COVERED_SUMS].map((name) => [name, 0])) as Sums;

type GroupValues = (string | number | null)[];

interface SpreadsRow {
  groupValues: GroupValues;
  readCount: number;
  readQuantiles: number[];
  elapsedCount: number;
  elapsedQuantiles: number[];
}

export interface GroupSums {
  group: Group;
  sums: Sums;
}

function spreadOf(of = 0, quantiles: number[] = []): Spread {
  const [p10 = null, p50 = null, p90 = null] = quantiles.map((seconds) => Math.round(seconds * 1e6) / 1e6);
  return of === 0 ? NO_SPREAD : { of, p10, p50, p90 };
}

function slotsFor(scope: Scope, by: Dimension[]) {
  const groups = by.map((dimension) => EXPRESSIONS[dimension] ?? dimension).join(', ');
  return {
    groups: by.length > 0 ? `tuple(${groups})` : '[]',
    groupBy: by.length > 0 ? `GROUP BY ${groups}` : '',
    scope: by.includes('reviewer') ? `${scope.where} AND reviewer != 0` : scope.where,
  };
}

function inOrder(by: Dimension[]): (a: GroupSums, b: GroupSums) => number {
  return ({ group: a }, { group: b }) => {
    const differing = by.find((dimension) => a[dimension] !== b[dimension]);
    if (!differing) return 0;
    const [left, right] = [a[differing] ?? null, b[differing] ?? null];
    return right === null || (left !== null && left < right) ? -1 : 1;
  };
}

@Injectable()
export class MetricsReader {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly people: People,
    private readonly clock: Clock,
  ) {}

  /** Every number for each group. Without dimensions there is exactly one row. */
  async rows(scope: Scope, by: Dimension[]): Promise<MetricsRow[]> {
    const [groups, spreadRows] = await Promise.all([
      this.keyedSums(scope, by),
      this.clickHouse.query<SpreadsRow>(sql('metrics/spreads', slotsFor(scope, by)), {
        ...scope.parameters,
        limit: MOST_GROUPS + 1,
      }),
    ]);
    const spreads = new Map(spreadRows.map((row) => [JSON.stringify(row.groupValues), row]));
    return groups.map(({ key, group, sums }) => {
      const times = spreads.get(key);
      const read = spreadOf(times?.readCount, times?.readQuantiles);
      return metricsRow(group, sums, read, spreadOf(times?.elapsedCount, times?.elapsedQuantiles));
    });
  }

  /** The counts alone. They come from the daily rollups, so they cost far less than `rows`. */
  sums(scope: Scope, by: Dimension[]): Promise<GroupSums[]> {
    return this.keyedSums(scope, by);
  }

  private async keyedSums(scope: Scope, by: Dimension[]): Promise<(GroupSums & { key: string })[]> {
    const slots = slotsFor(scope, by);
    const rows = by.some((dimension) => ONLY_IN_FACTS.includes(dimension))
      ? `SELECT *, 1 AS factRows FROM facts WHERE ${slots.scope}`
      : rolledUpRows(slots.scope, [...DAILY_COLUMNS, ...MEASURES]);
    const matureBefore = this.clock.now() - UNDO_WINDOW;
    const filtered = Object.entries(scope.filters).flatMap(([name, value]) =>
      value === undefined ? [] : name,
    );
    const hasGateRate = [...by, ...filtered].every((name) => KEEP_GATE_RATE.includes(name));

    const found = await this.clickHouse.query<Sums & { groupValues: GroupValues }>(
      sql('metrics/sums', { ...slots, rows, sums: SUMS }),
      {
        ...scope.parameters,
        perReviewer: by.includes('reviewer') || scope.filters.reviewer !== undefined,
        // The day on which requests come of age is split by the hour, which only facts can do.
        factDays: [...scope.rollup.unsettledDays, utcDate(matureBefore)],
        matureBefore,
        gatesReportingUndo: gatesReporting(scope, 'undone'),
        gatesReportingTrace: gatesReporting(scope, 'trace'),
        gatesReportingUnattended: gatesReporting(scope, 'unattended'),
        limit: MOST_GROUPS + 1,
      },
    );
    if (found.length > MOST_GROUPS) {
      throw Problem.ofField(
        'by',
        `makes over ${MOST_GROUPS} groups; use fewer dimensions or a shorter window`,
      );
    }
    if (by.length === 0 && found.length === 0) return [{ key: '[]', group: {}, sums: NO_SUMS }];

    const reviewerAt = by.indexOf('reviewer');
    const names = await this.people.namesOf(
      reviewerAt < 0 ? [] : found.map((row) => Number(row.groupValues[reviewerAt])),
    );
    const valueOf = (dimension: Dimension, value: GroupValues[number] = null) =>
      dimension === 'reviewer' ? (names.get(Number(value)) ?? null) : value === '' ? null : value;
    return found
      .map(({ groupValues, ...sums }) => ({
        key: JSON.stringify(groupValues),
        group: Object.fromEntries(
          by.map((dimension, index) => [dimension, valueOf(dimension, groupValues[index])]),
        ),
        sums: hasGateRate ? sums : { ...sums, gatedWhereUnattendedIsKnown: 0, unattended: 0 },
      }))
      .sort(inOrder(by));
  }
}
