import { MEASURES } from '@gatewatch/core/fold/facts';
import { UNDO_WINDOW } from '@gatewatch/core/fold/aftermath';
import {
  type Group,
  type MetricsRow,
  metricsRow,
  NO_SPREAD,
  type Spread,
} from '@gatewatch/core/metrics/metrics-row';
import type { Dimension } from '@gatewatch/core/metrics/query';
import { addParts, NO_SUMS, type Part, type Sums } from '@gatewatch/core/metrics/sums';
import { groupBy } from '@gatewatch/core/statistics/grouping';
import { utcDate } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { People } from '../rollup/people';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { gatesReporting, type Scope } from './scope';

const MOST_GROUPS = 50_000;

const EXPRESSIONS: Partial<Record<Dimension, string>> = {
  trigger: "arrayJoin(if(empty(triggers), [''], triggers))",
  week: 'toMonday(day)',
};
const ONLY_IN_FACTS: Dimension[] = ['hour', 'family', 'template'];
/** Unattended actions have no reviewer, card or reason, and tallies no trigger: by those, a gate rate would mislead. */
const KEEP_GATE_RATE: string[] = ['gate', 'action', 'hour', 'day', 'week', 'from', 'to', 'minPosition'];

const SUMS = MEASURES.map((measure) => `toInt64(sum(${measure}))`).join(', ');
/** A group comes in at most this many parts, but for gates that differ in what they report. */
const PARTS_OF_A_GROUP = 8;

const FROM_FACTS = { table: 'fact_versions FINAL', at: 'at', rows: 'count()' };
const FROM_DAILY = { table: 'daily', at: "toDateTime64(utcDay, 3, 'UTC')", rows: 'sum(factRows)' };

type GroupValues = (string | number | null)[];

type StoredSpread = [of: number, quantiles: number[]];

interface SpreadsRow {
  groupValues: GroupValues;
  spreads: StoredSpread[];
}

export interface GroupSums {
  group: Group;
  sums: Sums;
}

const spreadSql = (column: string): string =>
  `(count(${column}), quantilesExactInclusive(0.1, 0.5, 0.9)(${column}))`;

function spreadOf([of, quantiles]: StoredSpread = [0, []]): Spread {
  const [p10 = null, p50 = null, p90 = null] = quantiles.map((seconds) => Math.round(seconds * 1e6) / 1e6);
  return of === 0 ? NO_SPREAD : { of, p10, p50, p90 };
}

function slotsFor(scope: Scope, by: Dimension[]) {
  const groups = by.map((dimension) => EXPRESSIONS[dimension] ?? dimension).join(', ');
  return {
    groups: by.length > 0 ? `tuple(${groups})` : '[]',
    grouping: by.length > 0 ? `${groups},` : '',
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

  /** Every number for each group, the costly `elapsedSeconds` on request. Without dimensions there is exactly one row. */
  async rows(scope: Scope, by: Dimension[], { elapsed = false } = {}): Promise<MetricsRow[]> {
    const spreads = ['readSeconds', ...(elapsed ? ['elapsedSeconds'] : [])].map(spreadSql).join(', ');
    const [groups, spreadRows] = await Promise.all([
      this.keyedSums(scope, by),
      this.clickHouse.query<SpreadsRow>(sql('metrics/spreads', { ...slotsFor(scope, by), spreads }), {
        ...scope.parameters,
        limit: MOST_GROUPS + 1,
      }),
    ]);
    const spreadsOf = new Map(spreadRows.map((row) => [JSON.stringify(row.groupValues), row.spreads]));
    return groups.map(({ key, group, sums }) => {
      const [read, sinceRequest] = spreadsOf.get(key) ?? [];
      return metricsRow(group, sums, spreadOf(read), elapsed ? spreadOf(sinceRequest) : undefined);
    });
  }

  /** The counts alone. They come from the daily rollups, so they cost far less than `rows`. */
  sums(scope: Scope, by: Dimension[]): Promise<GroupSums[]> {
    return this.keyedSums(scope, by);
  }

  private async keyedSums(scope: Scope, by: Dimension[]): Promise<(GroupSums & { key: string })[]> {
    const filtered = Object.entries(scope.filters).flatMap(([name, value]) =>
      value === undefined ? [] : name,
    );
    const hasGateRate = [...by, ...filtered].every((name) => KEEP_GATE_RATE.includes(name));
    const perReviewer = [...by, ...filtered].includes('reviewer');
    const parts = await this.parts(scope, by);
    const found = [...groupBy(parts, ({ groupValues }) => JSON.stringify(groupValues)).values()].map(
      (alike) => ({
        groupValues: alike[0]?.groupValues ?? [],
        sums: addParts(alike, perReviewer),
      }),
    );
    if (found.length > MOST_GROUPS || parts.length >= MOST_GROUPS * PARTS_OF_A_GROUP) {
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
      .map(({ groupValues, sums }) => ({
        key: JSON.stringify(groupValues),
        group: Object.fromEntries(
          by.map((dimension, index) => [dimension, valueOf(dimension, groupValues[index])]),
        ),
        sums: hasGateRate ? sums : { ...sums, gatedWhereUnattendedIsKnown: 0, unattended: 0 },
      }))
      .sort(inOrder(by));
  }

  private parts(scope: Scope, by: Dimension[]): Promise<(Part & { groupValues: GroupValues })[]> {
    const sumsFrom = (source: typeof FROM_FACTS, days: string) =>
      sql('metrics/sums', { ...slotsFor(scope, by), ...source, days, sums: SUMS });
    const query = by.some((dimension) => ONLY_IN_FACTS.includes(dimension))
      ? sumsFrom(FROM_FACTS, 'true')
      : `${sumsFrom(FROM_DAILY, 'utcDay NOT IN {factDays:Array(Date)}')} UNION ALL ${sumsFrom(FROM_FACTS, 'utcDay IN {factDays:Array(Date)}')}`;
    const matureBefore = this.clock.now() - UNDO_WINDOW;
    const gatesReportingUndo = gatesReporting(scope, 'undone');
    return this.clickHouse.query(query, {
      ...scope.parameters,
      // The day on which requests come of age is split by the hour, which only facts can do.
      factDays: [
        ...scope.rollup.unsettledDays,
        ...(gatesReportingUndo.length > 0 ? [utcDate(matureBefore)] : []),
      ],
      matureBefore,
      gatesReportingUndo,
      gatesReportingTrace: gatesReporting(scope, 'trace'),
      gatesReportingUnattended: gatesReporting(scope, 'unattended'),
      limit: MOST_GROUPS * PARTS_OF_A_GROUP,
    });
  }
}
