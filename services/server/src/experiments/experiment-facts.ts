import { spanOf, ticketsOf } from '@gatewatch/core/experiments/assignment';
import { TOLERATED_OFF_PLAN } from '@gatewatch/core/experiments/integrity';
import type { Experiment } from '@gatewatch/core/experiments/plan';
import { type Cell, type Results, resultsOf } from '@gatewatch/core/experiments/results';
import { Injectable } from '@nestjs/common';
import type { Scope } from '../analytics/scope';
import { wholeHistory } from '../cards/whole-history';
import { People } from '../rollup/people';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** `assignedVersion` and `covers` of core/experiments/assignment, for ClickHouse. A test holds the two together. */
const PLAN_SLOTS = {
  assignedVersion: `{tickets:Array(String)}[
    1 + murmurHash3_32(concat({salt:String}, ':', requestId)) % length({tickets:Array(String)})]`,
  covered: `action = {planAction:String}
    AND utcDay BETWEEN toDate({start:Int64} / 1000, 'UTC') AND toDate({end:Int64} / 1000, 'UTC')
    AND toUnixTimestamp64Milli(at) >= {start:Int64} AND toUnixTimestamp64Milli(at) < {end:Int64}`,
};
/** No event is later than this. */
const END_OF_TIME = Date.UTC(2100, 0, 2);
/** Read times are binned by their natural logarithm. */
const BINS_PER_UNIT = 100;

type Row = Omit<Cell, 'reviewer' | 'template' | 'shownVersion'> & {
  part: 'cell' | 'arm' | 'bin';
  reviewer: number;
  template: string;
  cardVersion: string;
  bin: number | null;
  median: number | null;
};

function readTimesOf(rows: Row[], arm: string) {
  const own = rows.filter((row) => row.arm === arm);
  const edge = (bin: number) => Math.exp(bin / BINS_PER_UNIT);
  const bins = own
    .flatMap(({ part, bin, assigned }) =>
      part === 'bin' && bin !== null ? { from: edge(bin), to: edge(bin + 1), count: assigned } : [],
    )
    .sort((a, b) => a.from - b.from);
  return { arm, bins, median: own.find(({ part }) => part === 'arm')?.median ?? null };
}

/** Reads facts by the arm that a plan gives each request, so no plan ever needs a refold. */
@Injectable()
export class ExperimentFacts {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly people: People,
  ) {}

  async results(scope: Scope, experiment: Experiment): Promise<Results> {
    const rows = await this.ask<Row>('experiments/cells', wholeHistory(scope), experiment, {
      binsPerUnit: BINS_PER_UNIT,
    });
    const counted = rows.filter(({ part }) => part === 'cell');
    const names = await this.people.namesOf(counted.map(({ reviewer }) => reviewer));
    const cells = counted.map((row) => ({
      ...row,
      reviewer: names.get(row.reviewer) ?? null,
      template: row.template || null,
      shownVersion: row.cardVersion || null,
    }));
    return resultsOf(
      experiment,
      cells,
      experiment.arms.map(({ version }) => readTimesOf(rows, version)),
    );
  }

  /** Whether the experiment's lot decided which of these versions was shown, for nearly every answer in scope. */
  async randomised(scope: Scope, experiment: Experiment, versions: string[]): Promise<boolean> {
    const [{ answers, onPlan } = { answers: 0, onPlan: 0 }] = await this.ask<{
      answers: number;
      onPlan: number;
    }>('experiments/on-plan', scope, experiment, { versions });
    return answers > 0 && answers - onPlan <= TOLERATED_OFF_PLAN * answers;
  }

  private ask<Answer>(query: string, scope: Scope, plan: Experiment, parameters: object): Promise<Answer[]> {
    const { start, end } = spanOf(plan);
    return this.clickHouse.query<Answer>(sql(query, { ...PLAN_SLOTS, scope: scope.where }), {
      ...scope.parameters,
      ...parameters,
      tickets: ticketsOf(plan.arms),
      salt: plan.salt,
      planAction: plan.action,
      start,
      end: Math.min(end, END_OF_TIME),
    });
  }
}
