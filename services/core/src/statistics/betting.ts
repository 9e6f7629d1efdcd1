// A difference between two rates that may be looked at after every case.
//
// Arms are drawn by lot, so (outcome - centre) / share, signed by arm, averages the true difference for
// any centre, however unlike the reviewers and templates are. A gambler who stakes a fraction of their
// wealth on its exceeding that difference plays a fair game, and by Ville's inequality ever multiplies
// their wealth by 1/alpha with a chance of at most alpha. So does a fixed mixture of such gamblers.
import { type MaybeEstimate, NO_ESTIMATE, type Tally } from './difference';

export interface Design {
  /** The chance that a case in either arm is assigned to `b`. */
  share: number;
  /** The two-sided error rate, over all looks together. */
  alpha: number;
  /** Where such a rate usually lies, fixed before any data. A wrong guess costs time, never validity. */
  usual?: number;
}

type Weighted = [value: number, weight: number][];

// Most weight is on large effects, which is all that a few dozen canaries can show. The tail serves large samples.
const STAKES: Weighted = [
  [0.7, 0.2],
  [0.5, 0.37],
  [0.33, 0.2],
  [0.2, 0.1],
  [0.11, 0.06],
  [0.05, 0.04],
  [0.02, 0.02],
  [0.006, 0.01],
];
const CENTRES = [0.03, 0.15, 0.28, 0.4, 0.5, 0.6, 0.72, 0.85, 0.97];
const WEIGHT_OF_USUAL = 0.7;
const HALVINGS = 18;

function centresFor(usual: number | undefined): Weighted {
  const spread = usual === undefined ? 1 : 1 - WEIGHT_OF_USUAL;
  const centres: Weighted = CENTRES.map((centre) => [centre, spread / CENTRES.length]);
  return usual === undefined ? centres : [...centres, [usual, WEIGHT_OF_USUAL]];
}

const { exp, log, max } = Math;

/** What one unit has become, bet on `b` minus `a` being more than `bound`. It falls as `bound` rises. */
function wealth(a: Tally, b: Tally, bound: number, share: number, centres: Weighted): number {
  let total = 0;
  for (const [centre, centreWeight] of centres) {
    const worstLoss = max(centre / share, (1 - centre) / (1 - share));
    for (const [stake, stakeWeight] of STAKES) {
      const size = stake / (worstLoss + bound);
      const growth =
        b.count * log(1 + size * ((1 - centre) / share - bound)) +
        (b.of - b.count) * log(1 + size * (-centre / share - bound)) +
        a.count * log(1 + size * (-(1 - centre) / (1 - share) - bound)) +
        (a.of - a.count) * log(1 + size * (centre / (1 - share) - bound));
      total += centreWeight * stakeWeight * exp(growth);
    }
  }
  return total;
}

/**
 * Whether `b` minus `a` is shown to be more than `bound`. The bets must win at the planned share, which
 * gives the guarantee, and at the observed one, so that an arm cannot win by having fewer answers.
 */
export function isShownAbove(a: Tally, b: Tally, bound: number, { share, alpha, usual }: Design): boolean {
  if (a.of === 0 || b.of === 0) return false;
  const centres = centresFor(usual);
  return [b.of / (a.of + b.of), share].every((odds) => wealth(a, b, bound, odds, centres) >= 2 / alpha);
}

function lowerBound(a: Tally, b: Tally, design: Design): number {
  let [shown, open] = [-1, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (shown + open) / 2;
    if (isShownAbove(a, b, middle, design)) shown = middle;
    else open = middle;
  }
  return shown;
}

/** `b` minus `a`, with an interval that holds at every look at once. */
export function anytimeDifference(a: Tally, b: Tally, design: Design): MaybeEstimate {
  if (a.of === 0 || b.of === 0) return NO_ESTIMATE;
  return {
    value: b.count / b.of - a.count / a.of,
    low: lowerBound(a, b, design),
    high: 0 - lowerBound(b, a, { ...design, share: 1 - design.share }),
  };
}
