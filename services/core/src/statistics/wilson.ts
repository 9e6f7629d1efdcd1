/** The normal quantile for a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

/** A share with its interval. With nothing to measure, it has no number to misread. */
export type Rate =
  | { count: number; of: number; value: number; low: number; high: number }
  | { count: number; of: number; value: null; low: null; high: null };

/** `count` out of `of`, with a Wilson score interval. */
export function rate(count: number, of: number, z = Z_95): Rate {
  if (of <= 0) return { count: 0, of: 0, value: null, low: null, high: null };
  const value = count / of;
  const shrink = 1 + (z * z) / of;
  const centre = (value + (z * z) / (2 * of)) / shrink;
  const margin = (z * Math.sqrt((value * (1 - value)) / of + (z * z) / (4 * of * of))) / shrink;
  return {
    count,
    of,
    value,
    low: count === 0 ? 0 : centre - margin,
    high: count === of ? 1 : centre + margin,
  };
}
