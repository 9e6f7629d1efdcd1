import { isShownAbove } from '../../src/statistics/betting';
import type { Tally } from '../../src/statistics/difference';
import { pick, type Random, seededRandom } from '../../src/statistics/random';

/** Whether a method names a winner on these counts. */
export type Judge = (a: Tally, b: Tally) => boolean;

/** The chance that the next canary is caught on each card. */
export type World = (random: Random) => [a: number, b: number];

const EVEN = { share: 0.5, alpha: 0.05 };

export const bets: Judge = (a, b) =>
  b.count * a.of > a.count * b.of ? isShownAbove(a, b, 0, EVEN) : isShownAbove(b, a, 0, EVEN);

/** Four unlike reviewers and six unlike templates, in log-odds. The card changes nothing. */
export const noEffect: World = (random) => {
  const logOdds = pick(random, [-2, -0.7, 0.3, 1.5]) + pick(random, [-2.5, -1.2, -0.3, 0.4, 1, 2]);
  const chance = 1 / (1 + Math.exp(-logOdds));
  return [chance, chance];
};

/** For each run, the canaries in all at which a winner was first named, looking after every one. Else Infinity. */
export function stoppingTimes(judge: Judge, world: World, { runs = 2000, canaries = 400, seed = 1 } = {}) {
  const random = seededRandom(seed);
  return Array.from({ length: runs }, () => {
    const [a, b] = [
      { count: 0, of: 0 },
      { count: 0, of: 0 },
    ];
    for (let seen = 1; seen <= canaries; seen++) {
      const chances = world(random);
      const [arm, chance] = random() < 0.5 ? [a, chances[0]] : [b, chances[1]];
      arm.of++;
      if (random() < chance) arm.count++;
      if (judge(a, b)) return seen;
    }
    return Infinity;
  });
}
