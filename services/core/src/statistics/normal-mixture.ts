import { type MaybeEstimate, NO_ESTIMATE } from './difference';

/** The bound is tightest after a few hundred cases. */
const TUNING = 10;

/**
 * How far a count of successes can stray from its expectation after `cases` trials. The chance that
 * it ever strays further is at most `alpha`: Robbins' normal mixture, with Hoeffding's variance of 1/4.
 */
export function strayLimit(cases: number, alpha: number): number {
  const spread = cases / 4 + TUNING;
  return Math.sqrt(spread * Math.log(spread / (TUNING * alpha ** 2)));
}

/** Whether counts are too far from their planned shares for chance, however often this is asked. */
export function isSkewed(counts: number[], shares: number[], alpha = 0.001): boolean {
  const cases = counts.reduce((sum, count) => sum + count, 0);
  const limit = strayLimit(cases, counts.length === 2 ? alpha : alpha / counts.length);
  return shares.some((share, index) => Math.abs((counts[index] ?? 0) - cases * share) > limit);
}

/** How many values lie from `from` up to `to`. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** A median with an interval that holds at every look, rounded outward to its bins, which are in order. */
export function anytimeMedian(value: number | null, bins: Bin[], alpha: number): MaybeEstimate {
  const cases = bins.reduce((sum, { count }) => sum + count, 0);
  const rank = Math.ceil(cases / 2 - strayLimit(cases, alpha));
  const binAt = (wanted: number) => {
    let seen = 0;
    return bins.find(({ count }) => (seen += count) >= wanted) as Bin;
  };
  if (value === null || rank < 1) return NO_ESTIMATE;
  return { value, low: binAt(rank).from, high: binAt(cases + 1 - rank).to };
}
