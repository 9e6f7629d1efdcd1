// When to plant. Each real decision is one chance, so canaries follow real traffic by hour, action and
// person, and time in which nothing was decided is never made up for.
import type { Settings } from '../settings/gate-settings';
import type { Random } from '../statistics/random';

/** How things stand just after a person decided a real request. */
export interface Chance {
  settings: Settings;
  /** How many canaries the gate is short of its share. Negative when it is ahead. */
  shortfall: number;
  /** The person is under suspicion, and the gate can hand a canary to them by name. */
  followingUp: boolean;
  /** A canary is already waiting for the person. */
  waiting: boolean;
  plantedToday: { gate: number; person: number };
}

export interface Planting {
  shortfall: number;
  plant?: { kind: 'bad' | 'good'; followUp: boolean };
}

/** The shortfall at which the chance of planting has doubled. */
const PULL = 3;

const perRealCard = (share: number): number => share / (1 - share);

export const boundedShortfall = (shortfall: number): number => Math.max(-PULL, Math.min(2 * PULL, shortfall));

/**
 * Independent draws alone would miss the share by a tenth in a quiet quarter, and a fixed rhythm could
 * be learned. So every draw is random, and leans against the shortfall without ever being certain.
 */
export function afterDecision(
  { settings, followingUp, waiting, plantedToday, ...chance }: Chance,
  random: Random,
): Planting {
  const ordinary = perRealCard(settings.canaryShare);
  const capped =
    plantedToday.gate >= settings.dailyCanaryCap || plantedToday.person >= settings.personalCanaryCap;
  if (capped || ordinary === 0) return chance;
  const shortfall = boundedShortfall(chance.shortfall + ordinary);
  if (waiting) return { shortfall };

  const leaning = ordinary * Math.max(0.3, 1 + shortfall / PULL);
  const draw = random();
  if (draw < leaning) {
    return {
      shortfall: shortfall - 1,
      plant: { kind: random() < settings.controlShare ? 'good' : 'bad', followUp: false },
    };
  }
  return followingUp && draw < perRealCard(settings.followUpShare)
    ? { shortfall, plant: { kind: 'bad', followUp: true } }
    : { shortfall };
}
