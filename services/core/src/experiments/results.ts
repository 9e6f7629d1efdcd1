import { anytimeDifference } from '../statistics/betting';
import { type Contrast, type MaybeEstimate, NO_ESTIMATE } from '../statistics/difference';
import { anytimeMedian, type Bin } from '../statistics/normal-mixture';
import { ALPHA } from '../statistics/sample-size';
import { type Rate, rate } from '../statistics/wilson';
import { ticketsOf } from './assignment';
import { integrityOf, type Warning } from './integrity';
import { sortedGroups } from '../statistics/grouping';
import { eachOutcome, type OutcomeCounts, type OutcomeRate, tallyOf, USUAL } from './outcomes';
import type { Experiment } from './plan';
import { type Effects, summaryOf, type Verdict, verdictOf } from './verdict';

/** Stands for any shown version that is no arm of the plan. No real version is empty. */
export const OUTSIDE_PLAN = '';

/** Requests that share an assigned arm, a reviewer, a template and a shown card. Each request counts once. */
export interface Cell extends OutcomeCounts {
  arm: string;
  reviewer: string | null;
  template: string | null;
  shownVersion: string | null;
  assigned: number;
  answered: number;
  /** Tests that ended without a score: expired, escalated, void and the like. */
  unscoredTests: number;
}

export interface ReadTimes {
  arm: string;
  median: number | null;
  bins: Bin[];
}

export interface ArmResult extends Record<OutcomeRate, Rate> {
  version: string;
  /** Its planned share of requests. */
  share: number;
  /** Requests and finished tests whose lot fell on it. */
  assigned: number;
  /** Those, of any arm, that showed its card. */
  shown: number;
  wrongCard: number;
  cardUnknown: number;
  unscoredTests: number;
  /** The median. `low` and `high` are null until there are enough times to bound it. */
  readSeconds: { of: number; median: number | null; low: number | null; high: number | null };
}

export interface ArmComparison {
  version: string;
  control: string;
  verdict: Verdict;
  summary: string;
  effects: Effects;
  reviewers: { reviewer: string; catchRate: Contrast; approvalRate: Contrast }[];
}

export interface Results {
  experiment: Experiment;
  arms: ArmResult[];
  /** Each arm after the first, against the first. */
  comparisons: ArmComparison[];
  warnings: Warning[];
  /** Catches of each known-bad template, in the order of `arms`. */
  mix: { template: string; arms: Rate[] }[];
}

const inArm = (cells: Cell[], version: string) => cells.filter(({ arm }) => arm === version);

function rateOf(outcome: OutcomeRate, cells: Cell[]): Rate {
  const { count, of } = tallyOf(outcome, cells);
  return rate(count, of);
}

function armResult(
  version: string,
  share: number,
  cells: Cell[],
  times: ReadTimes | undefined,
  alpha: number,
): ArmResult {
  const own = inArm(cells, version);
  const sum = (part: 'assigned' | 'answered' | 'unscoredTests', rows: Cell[]) =>
    rows.reduce((total, row) => total + row[part], 0);
  const { median = null, bins = [] } = times ?? {};
  // A difference rests on two medians, so each takes half of the error rate.
  const { low, high } = anytimeMedian(median, bins, alpha / 2);
  return {
    version,
    share,
    assigned: sum('assigned', own),
    shown: sum(
      'assigned',
      cells.filter(({ shownVersion }) => shownVersion === version),
    ),
    wrongCard: sum(
      'assigned',
      own.filter(({ shownVersion }) => shownVersion !== null && shownVersion !== version),
    ),
    cardUnknown: sum(
      'answered',
      own.filter(({ shownVersion }) => shownVersion === null),
    ),
    unscoredTests: sum('unscoredTests', own),
    ...eachOutcome((outcome) => rateOf(outcome, own)),
    readSeconds: { of: bins.reduce((total, { count }) => total + count, 0), median, low, high },
  };
}

function readTimeEffect({ readSeconds: a }: ArmResult, { readSeconds: b }: ArmResult): MaybeEstimate {
  if (a.median === null || a.low === null || a.high === null) return NO_ESTIMATE;
  if (b.median === null || b.low === null || b.high === null) return NO_ESTIMATE;
  return { value: b.median - a.median, low: b.low - a.high, high: b.high - a.low };
}

/** Judges each arm by the requests assigned to it, whatever was shown: only the assignment is known to be random. */
export function resultsOf(experiment: Experiment, cells: Cell[], readTimes: ReadTimes[]): Results {
  const alpha = ALPHA / (experiment.arms.length - 1);
  const tickets = ticketsOf(experiment.arms).length;
  const arms = experiment.arms.map(({ version, weight }) =>
    armResult(
      version,
      weight / tickets,
      cells,
      readTimes.find(({ arm }) => arm === version),
      alpha,
    ),
  );
  const [control, ...others] = arms as [ArmResult, ...ArmResult[]];
  const { warnings, ...faults } = integrityOf(experiment, arms);
  const byReviewer = sortedGroups(cells, ({ reviewer, answered }) => (answered > 0 ? reviewer : null));

  const comparisons = others.map((arm): ArmComparison => {
    const contrast = (outcome: OutcomeRate, rows: Cell[]): Contrast => {
      const [a, b] = [
        rateOf(outcome, inArm(rows, control.version)),
        rateOf(outcome, inArm(rows, arm.version)),
      ];
      const design = { share: arm.share / (arm.share + control.share), alpha, usual: USUAL[outcome] };
      return { a, b, difference: anytimeDifference(a, b, design) };
    };
    const effects = {
      ...eachOutcome((outcome) => contrast(outcome, cells).difference),
      readSeconds: readTimeEffect(control, arm),
    };
    const verdict = verdictOf(effects.catchRate, experiment.margin, faults);
    const judged = { version: arm.version, control: control.version, verdict, effects };
    return {
      ...judged,
      summary: summaryOf(judged, experiment.margin, faults),
      reviewers: byReviewer.map(([reviewer, rows]) => ({
        reviewer,
        catchRate: contrast('catchRate', rows),
        approvalRate: contrast('approvalRate', rows),
      })),
    };
  });

  const mix = sortedGroups(cells, ({ template, caught, missed }) =>
    caught + missed > 0 ? template : null,
  ).map(([template, rows]) => ({
    template,
    arms: arms.map(({ version }) => rateOf('catchRate', inArm(rows, version))),
  }));
  return { experiment, arms, comparisons, warnings, mix };
}
