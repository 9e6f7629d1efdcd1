import { type Contrast, plainDifference, type Tally } from './difference';
import { rate, Z_95 } from './wilson';

/** One reviewer's cases on each side. Either may be empty. */
export interface Cluster {
  a: Tally;
  b: Tally;
}

export interface ClusteredContrast extends Contrast {
  /** How many reviewers stand behind each rate. */
  reviewers: { a: number; b: number };
}

const FIRST_T_95 = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646];

/** Student's quantile for a two-sided 95% interval: a table, then the Cornish-Fisher series. */
export function studentT95(freedom: number): number {
  const z = Z_95;
  return (
    FIRST_T_95[freedom - 1] ??
    z +
      (z ** 3 + z) / (4 * freedom) +
      (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2) +
      (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * freedom ** 3)
  );
}

function sideOf(tallies: Tally[]) {
  const sum = (part: keyof Tally) => tallies.reduce((total, tally) => total + tally[part], 0);
  const pooled = rate(sum('count'), sum('of'));
  // How far a reviewer pulls the rate, scaled up for the pull that they had on it (Bell and McCaffrey).
  const pull = ({ count, of }: Tally) =>
    (count - of * (pooled.value ?? 0)) / pooled.of / Math.sqrt(1 - of / pooled.of);
  return { pooled, pull, reviewers: tallies.filter(({ of }) => of > 0).length };
}

/**
 * `b` minus `a` with a 95% interval that treats each reviewer as one source of evidence, and is never
 * narrower than the plain one. Where one person alone is set against others, card and person cannot be
 * told apart, and the interval rules out nothing.
 */
export function clusteredDifference(clusters: Cluster[]): ClusteredContrast {
  const active = clusters.filter(({ a, b }) => a.of + b.of > 0);
  const [first, second] = [sideOf(active.map(({ a }) => a)), sideOf(active.map(({ b }) => b))];
  const plain = plainDifference(first.pooled, second.pooled);
  const sides = { a: first.pooled, b: second.pooled, reviewers: { a: first.reviewers, b: second.reviewers } };
  if (plain.value === null || active.length === 1) return { ...sides, difference: plain };

  const freedom = Math.min(first.reviewers, second.reviewers) - 1;
  const variance = active.reduce((sum, { a, b }) => sum + (second.pull(b) - first.pull(a)) ** 2, 0);
  const margin = freedom === 0 ? Infinity : studentT95(freedom) * Math.sqrt(variance);
  return {
    ...sides,
    difference: {
      value: plain.value,
      low: Math.max(-1, Math.min(plain.low, plain.value - margin)),
      high: Math.min(1, Math.max(plain.high, plain.value + margin)),
    },
  };
}
