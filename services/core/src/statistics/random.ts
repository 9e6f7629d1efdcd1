import { xoroshiro128plus } from 'pure-rand';

/** Uniform in [0, 1). Pure code takes its chance as one of these. */
export type Random = () => number;

/** The same seed gives the same draws on every machine. For simulation, never for secrets. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first draws of neighbouring seeds are alike.
  generator.unsafeJump?.();
  return () => (generator.unsafeNext() >>> 0) / 2 ** 32;
}

export const below = (random: Random, limit: number): number => Math.floor(random() * limit);

export const pick = <Item>(random: Random, items: readonly Item[]): Item =>
  items[below(random, items.length)] as Item;

/** An item with a chance in proportion to its weight, or undefined when no weight is positive. */
export function pickWeighted<Item>(
  random: Random,
  items: readonly Item[],
  weightOf: (item: Item) => number,
): Item | undefined {
  const weighted = items.filter((item) => weightOf(item) > 0);
  let left = random() * weighted.reduce((sum, item) => sum + weightOf(item), 0);
  return weighted.find((item) => (left -= weightOf(item)) < 0) ?? weighted.at(-1);
}

export const standardNormal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
