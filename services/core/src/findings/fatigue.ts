import { Z_95 } from '../statistics/wilson';
import { count, percent, plural } from '../wording/figures';
import { groupBy, sumOf } from '../statistics/grouping';
import { type Evidence, type Stretch } from './evidence';
import type { Conclusion } from './finding';

/** A decision after this many in one sitting is a late one. */
export const EARLY_DECISIONS = 10;

const TELLING_TIME_RATIO = 0.8;
const FEWEST_LONG_SITTINGS = 3;

interface Contrast {
  value: number;
  high: number;
}

interface Side {
  size: number;
  sum: number;
  sumOfSquares: number;
}

/** Late minus early, within each person and action and then pooled, so that who works late cannot explain it. */
function lateMinusEarly(
  stretches: Stretch[],
  sideOf: (stretch: Stretch) => Side,
  z: number,
): Contrast | undefined {
  let [weight, difference, spread, freedom] = [0, 0, 0, 0];
  for (const pair of groupBy(stretches, ({ reviewer, action }) => `${reviewer}\n${action}`).values()) {
    const [early, late] = [false, true].map(
      (isLate) => pair.filter((stretch) => stretch.late === isLate).map(sideOf)[0],
    );
    if (!early?.size || !late?.size) continue;
    const [size, sum] = [early.size + late.size, early.sum + late.sum];
    const pairWeight = (early.size * late.size) / size;
    weight += pairWeight;
    difference += pairWeight * (late.sum / late.size - early.sum / early.size);
    spread += early.sumOfSquares + late.sumOfSquares - (sum * sum) / size;
    freedom += size - 1;
  }
  if (weight < 5) return undefined;
  return {
    value: difference / weight,
    high: difference / weight + z * Math.sqrt(Math.max(0, spread) / freedom / weight),
  };
}

export function fatigue({ stretches, settingsOf }: Evidence): Conclusion[] {
  const { longestSitting } = settingsOf();
  const time = lateMinusEarly(
    stretches,
    (s) => ({ size: s.timed, sum: s.sumOfLogs, sumOfSquares: s.sumOfSquaredLogs }),
    Z_95,
  );
  // Stricter, as it has no margin of size to pass and is looked at daily.
  const catching = lateMinusEarly(
    stretches,
    (s) => ({ size: s.caught + s.missed, sum: s.caught, sumOfSquares: s.caught }),
    3,
  );
  const [longSittings, pastLimit] = [
    sumOf(stretches, (s) => s.longSittings),
    sumOf(stretches, (s) => s.pastLimit),
  ];

  const signs: string[] = [];
  const evidence: Conclusion['evidence'] = { longSittings };
  const after = `After ${EARLY_DECISIONS} decisions in a sitting, the same people`;
  if (time && Math.exp(time.high) < TELLING_TIME_RATIO) {
    evidence.lateTimeRatio = Math.exp(time.value);
    signs.push(`${after} spend ${percent(1 - Math.exp(time.value))} less time on the same actions.`);
  }
  if (catching && catching.high < 0) {
    evidence.lateCatchDifference = catching.value;
    signs.push(`${after} catch ${count(-100 * catching.value)} points fewer tests.`);
  }
  if (longSittings >= FEWEST_LONG_SITTINGS && pastLimit >= 0.1 * sumOf(stretches, (s) => s.decisions)) {
    signs.push(`${plural(longSittings, 'sitting')} ran past ${longestSitting} decisions.`);
  }
  if (signs.length === 0) return [];
  const advice = `Pause the queue after ${Math.min(longestSitting, signs.length > 1 ? EARLY_DECISIONS : longestSitting)} decisions. A request that waits costs less than one that is waved through.`;
  return [
    {
      kind: 'fatigue',
      level: 'watch',
      summary: signs.join(' '),
      evidence,
      advice,
      requests: { only: 'decided' },
    },
  ];
}
