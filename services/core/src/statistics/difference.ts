import { type Rate, rate, Z_95 } from './wilson';

export interface Tally {
  count: number;
  of: number;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** An estimate, or no number to misread when there is nothing to measure. */
export type MaybeEstimate = Estimate | { value: null; low: null; high: null };

export const NO_ESTIMATE = { value: null, low: null, high: null } as const;

/** Two rates, and the second minus the first. */
export interface Contrast {
  a: Rate;
  b: Rate;
  difference: MaybeEstimate;
}

/** `b` minus `a` with Newcombe's score interval. It holds for one look at independent cases. */
export function plainDifference(a: Tally, b: Tally, z = Z_95): MaybeEstimate {
  const [first, second] = [rate(a.count, a.of, z), rate(b.count, b.of, z)];
  if (first.value === null || second.value === null) return NO_ESTIMATE;
  const value = second.value - first.value;
  return {
    value,
    low: value - Math.hypot(second.value - second.low, first.high - first.value),
    high: value + Math.hypot(second.high - second.value, first.value - first.low),
  };
}
