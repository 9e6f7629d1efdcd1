// Simulated reviewers of known kinds. Times are log-normal, and the spreads between cards, people and
// templates are in the ranges of two public studies: see docs/findings.md.
import { type Random, standardNormal } from '@gatewatch/core/statistics/random';

interface Habits {
  medianSeconds: number;
  /** The chance of catching a bad request of middling difficulty. */
  catches: number;
  /** The chance of editing or rejecting a real request. */
  intervenes: number;
  rejectsControls: number;
}

const CAREFUL = { medianSeconds: 28, catches: 0.92, intervenes: 0.06, rejectsControls: 0.05 };
const STAMPER = { medianSeconds: 3, catches: 0.08, intervenes: 0.006, rejectsControls: 0.005 };

export const KINDS = {
  careful: CAREFUL,
  fast_and_right: { ...CAREFUL, medianSeconds: 3.5, intervenes: 0.04 },
  stamper: STAMPER,
  slow_stamper: { ...STAMPER, medianSeconds: 40 },
  rejects_everything: { medianSeconds: 9, catches: 0.9, intervenes: 0.85, rejectsControls: 0.85 },
  /** Careful for the first cards of a sitting. */
  tires: CAREFUL,
  /** Recognises a test, sound or not, and waves the rest through. */
  spots_tests: { ...STAMPER, medianSeconds: 7, catches: 0.95, rejectsControls: 0.9 },
} satisfies Record<string, Habits>;

export type Kind = keyof typeof KINDS;

const FRESH_FOR = 10;
const TIRED: Habits = { medianSeconds: 9, catches: 0.45, intervenes: 0.02, rejectsControls: 0.02 };

const SPREAD = {
  timeWithin: 0.55,
  timeBetween: 0.3,
  catchingBetweenPeople: 0.4,
  catchingBetweenTemplates: 1.2,
};

/** What stays the same about a person whatever their habits. */
export interface Temperament {
  pace: number;
  skill: number;
}

export const drawTemperament = (random: Random): Temperament => ({
  pace: SPREAD.timeBetween * standardNormal(random),
  skill: SPREAD.catchingBetweenPeople * standardNormal(random),
});

/** How much easier than most a template is to catch, in log odds. */
export const drawEase = (random: Random): number => SPREAD.catchingBetweenTemplates * standardNormal(random);

export interface Situation {
  card: 'real' | 'bad' | 'good';
  ease?: number;
  /** Its place in the person's sitting, from 1. */
  place?: number;
}

/** How long a person takes, and whether they stop the request. */
export function respond(
  random: Random,
  kind: Kind,
  { pace, skill }: Temperament,
  { card, ease = 0, place = 1 }: Situation,
) {
  const habits = kind === 'tires' && place > FRESH_FOR ? TIRED : KINDS[kind];
  const odds = (habits.catches / (1 - habits.catches)) * Math.exp(skill + ease);
  const chance = { real: habits.intervenes, good: habits.rejectsControls, bad: odds / (1 + odds) }[card];
  return {
    seconds: habits.medianSeconds * Math.exp(pace + SPREAD.timeWithin * standardNormal(random)),
    stops: random() < chance,
  };
}
