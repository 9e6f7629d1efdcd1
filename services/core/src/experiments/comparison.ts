import type { z } from 'zod';
import { label } from '../events/fields';
import type { Metrics } from '../metrics/metrics-row';
import { filtersSchema } from '../metrics/query';
import { type ClusteredContrast, clusteredDifference } from '../statistics/clustered';
import { plural } from '../wording/figures';
import { sortedGroups } from '../statistics/grouping';
import { eachOutcome, type OutcomeCounts, type OutcomeRate, tallyOf } from './outcomes';
import { falls, rangeText, rises } from './verdict';

export const compareQuerySchema = filtersSchema
  .omit({ cardVersion: true })
  .extend({
    gate: label,
    a: label.describe('The card version to compare against.'),
    b: label.describe('The card version that is judged.'),
  })
  .refine(({ a, b }) => a !== b, { path: ['b'], error: 'must be another version than "a"' });

export type CompareQuery = z.infer<typeof compareQuerySchema>;

export interface Comparison extends Record<OutcomeRate, ClusteredContrast> {
  a: string;
  b: string;
  /** Whether an experiment's lot decided who saw which. */
  randomised: boolean;
  /** Some outcome rests on too few reviewers to know how much people differ. */
  fewReviewers: boolean;
  summary: string;
  caveats: string[];
}

export type ComparisonReply = Comparison &
  Omit<Metrics, 'rows'> & {
    /** The experiment that randomised them. */
    experiment: string | null;
  };

export type ReviewerCounts = OutcomeCounts & { reviewer: string | null; version: string | null };

const ENOUGH_REVIEWERS = 10;

function summaryOf(
  a: string,
  b: string,
  { catchRate, falseRejectRate, approvalRate }: Record<OutcomeRate, ClusteredContrast>,
): string {
  const catching = catchRate.difference;
  const found =
    rises(catching) || falls(catching)
      ? `People caught ${rises(catching) ? 'more' : 'less'} on ${b} than on ${a}`
      : `There is no clear difference in catching between ${b} and ${a}`;
  return [
    catching.value === null
      ? `Catching cannot be compared: it takes answered canaries on both ${a} and ${b}.`
      : `${found}: ${rangeText(catching)}.`,
    rises(falseRejectRate.difference) && `More good requests were rejected on ${b}.`,
    rises(approvalRate.difference) &&
      !rises(catching) &&
      `${b} is more approving, with no evidence of better catching.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Version `b` against `a`, by the card that each reviewer was shown. */
export function compareVersions(
  a: string,
  b: string,
  rows: ReviewerCounts[],
  randomised: boolean,
): Comparison {
  const people = sortedGroups(rows, ({ reviewer }) => reviewer);
  const contrasts = eachOutcome((outcome) => {
    const on = (wanted: string, own: ReviewerCounts[]) =>
      tallyOf(
        outcome,
        own.filter(({ version }) => version === wanted),
      );
    return clusteredDifference(people.map(([, own]) => ({ a: on(a, own), b: on(b, own) })));
  });
  const fewest = Math.min(
    ...Object.values(contrasts).flatMap(({ difference, reviewers }) =>
      difference.value === null ? [] : [reviewers.a, reviewers.b],
    ),
  );
  const fewReviewers = fewest < ENOUGH_REVIEWERS;
  const caveats = [
    randomised
      ? "These intervals hold for one look. For a verdict while it runs, use the experiment's results."
      : 'Not randomised: the versions may have met different people, weeks, actions or canaries, so a difference need not come from the card.',
    fewReviewers &&
      `Few reviewers: one side rests on ${plural(fewest, 'person', 'people')}. That is too few to know how much people differ, so the intervals are rough and may not hold for anyone else.`,
  ].filter((caveat) => caveat !== false);
  return { a, b, ...contrasts, randomised, fewReviewers, summary: summaryOf(a, b, contrasts), caveats };
}
