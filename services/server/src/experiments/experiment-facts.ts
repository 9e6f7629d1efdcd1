import { spanOf, ticketsOf } from '@gatewatch/core/experiments/assignment';
import { TOLERATED_OFF_PLAN } from '@gatewatch/core/experiments/integrity';
import type { Experiment } from '@gatewatch/core/experiments/plan';
import { type Cell, OUTSIDE_PLAN, type Results, resultsOf } from '@gatewatch/core/experiments/results';
import { Injectable } from '@nestjs/common';
import type { Scope } from '../analytics/scope';
import { wholeHistory } from '../cards/whole-history';
import { People } from '../rollup/people';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** `assignedVersion` and `covers` of core/experiments/assignment, for ClickHouse. A test holds the two together. */
const PLAN_SLOTS = {
  // Arms are numbered from 1, as ClickHouse's arrays are.
  assignedArm: `{tickets:Array(UInt8)}[
    1 + murmurHash3_32(concat({salt:String}, ':', requestId)) % length({tickets:Array(UInt8)})]`,
  covered: `action = {planAction:String}
    AND utcDay BETWEEN toDate({start:Int64} / 1000, 'UTC') AND toDate({end:Int64} / 1000, 'UTC')
    AND toUnixTimestamp64Milli(at) >= {start:Int64} AND toUnixTimestamp64Milli(at) < {end:Int64}`,
};
/** No event is later than this. */
const END_OF_TIME = Date.UTC(2100, 0, 2);
/** Read times are binned by ln(1 + seconds): bins are about 1% wide, and reach past 30 years. */
const BINS_PER_UNIT = 100;
const BIN_SLOTS = { binsPerUnit: String(BINS_PER_UNIT), bins: String(21 * BINS_PER_UNIT) };

interface ArmRow {
  arm: number;
  cells: (Omit<Cell, 'arm' | 'reviewer' | 'shownVersion'> & { reviewer: number; shownArm: number })[];
  median: number | null;
  binCounts: number[];
}

const edgeOf = (bin: number): number => Math.expm1(bin / BINS_PER_UNIT);

/** Reads facts by the arm that a plan gives each request, so no plan ever needs a refold. */
@Injectable()
export class ExperimentFacts {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly people: People,
  ) {}

  async results(scope: Scope, experiment: Experiment): Promise<Results> {
    const rows = await this.ask<ArmRow>('experiments/cells', wholeHistory(scope), experiment);
    const names = await this.people.namesOf(
      rows.flatMap(({ cells }) => cells.map(({ reviewer }) => reviewer)),
    );
    const versionOf = (arm: number) => experiment.arms[arm - 1]?.version ?? OUTSIDE_PLAN;
    const cells = rows.flatMap((row) =>
      row.cells.map(({ reviewer, template, shownArm, ...counts }) => ({
        ...counts,
        arm: versionOf(row.arm),
        reviewer: names.get(reviewer) ?? null,
        template: template || null,
        shownVersion: shownArm > experiment.arms.length ? null : versionOf(shownArm),
      })),
    );
    const readTimes = rows.map(({ arm, median, binCounts }) => ({
      arm: versionOf(arm),
      median,
      bins: binCounts.map((count, bin) => ({ from: edgeOf(bin), to: edgeOf(bin + 1), count })),
    }));
    return resultsOf(experiment, cells, readTimes);
  }

  /** Whether the experiment's lot decided which of these versions was shown, for nearly every answer in scope. */
  async randomised(scope: Scope, experiment: Experiment, versions: string[]): Promise<boolean> {
    const [{ answers, onPlan } = { answers: 0, onPlan: 0 }] = await this.ask<{
      answers: number;
      onPlan: number;
    }>('experiments/on-plan', scope, experiment, { versions });
    return answers > 0 && answers - onPlan <= TOLERATED_OFF_PLAN * answers;
  }

  private ask<Answer>(query: string, scope: Scope, plan: Experiment, parameters = {}): Promise<Answer[]> {
    const { start, end } = spanOf(plan);
    const arms = plan.arms.map(({ version }) => version);
    return this.clickHouse.query<Answer>(sql(query, { ...PLAN_SLOTS, ...BIN_SLOTS, scope: scope.where }), {
      ...scope.parameters,
      ...parameters,
      arms,
      tickets: ticketsOf(plan.arms).map((version) => arms.indexOf(version) + 1),
      salt: plan.salt,
      planAction: plan.action,
      start,
      end: Math.min(end, END_OF_TIME),
    });
  }
}
