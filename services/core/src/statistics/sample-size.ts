import { isShownAbove } from './betting';
import { zFor } from './simultaneous';

export const ALPHA = 0.05;
/** The normal quantile for 80% power. */
const Z_POWER = 0.8416212335729143;

/** A change from one rate to another, tried on `arms` equal arms of which one is the control. */
export interface Effect {
  baseline: number;
  target: number;
  arms: number;
}

const varianceOf = (share: number): number => share * (1 - share);

/** Cases an arm for 80% power with a z-test that is looked at once, at the end. */
export function fixedHorizonSize({ baseline, target, arms }: Effect): number {
  const underNull = zFor(arms - 1) * Math.sqrt(2 * varianceOf((baseline + target) / 2));
  const underEffect = Z_POWER * Math.sqrt(varianceOf(baseline) + varianceOf(target));
  return Math.ceil(((underNull + underEffect) / (target - baseline)) ** 2);
}

/** Cases an arm at which the always-valid test shows the effect, even with luck as bad as one run in five. */
export function anytimeSize(effect: Effect, usual?: number): number {
  const [lower, higher] = [
    Math.min(effect.baseline, effect.target),
    Math.max(effect.baseline, effect.target),
  ];
  const design = { share: 0.5, alpha: ALPHA / (effect.arms - 1), usual };
  const spread = Math.sqrt(varianceOf(lower) + varianceOf(higher)) || 1;
  const shows = (of: number) => {
    const unlucky = (share: number) => (Z_POWER * Math.sqrt(of) * varianceOf(share)) / spread;
    const a = { count: Math.min(of, of * lower + unlucky(lower)), of };
    const b = { count: Math.max(0, of * higher - unlucky(higher)), of };
    return isShownAbove(a, b, 0, design);
  };
  let size = fixedHorizonSize(effect);
  while (!shows(size) && size < Number.MAX_SAFE_INTEGER) size = Math.ceil(size * 1.01);
  return size;
}
