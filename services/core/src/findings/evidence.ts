// The counts that findings are drawn from. SQL gathers them; every rule is a function of them alone.
import type { Signal } from '../fold/coverage';
import type { SettingsOf } from '../settings/gate-settings';

/** The last days of the window. They show a slide, or a recovery, that the whole window would hide. */
export const RECENT_DAYS = 7;

export const CELL_COUNTS = [
  'decisions',
  'approvals',
  'edits',
  'rejects',
  'rejectsWithoutReason',
  'timedApprovals',
  'tooFast',
  'caught',
  'missed',
  'missedUnshown',
  'followUps',
  'controlsDecided',
  'controlsRejected',
  'cards',
  'neededMs',
] as const;

/** Counted once for each request, however many people saw it. */
export const CELL_REQUEST_COUNTS = ['gated', 'traceOpened', 'secondReviews', 'secondReviewErrors'] as const;

/** `streak` is the approvals since the last day on which the person edited or rejected anything. */
export type Tally = Record<(typeof CELL_COUNTS | typeof CELL_REQUEST_COUNTS)[number] | 'streak', number>;

/** What one person did with one kind of card, either recently or before. */
export interface Cell extends Tally {
  reviewer: string | null;
  action: string | null;
  cardVersion: string | null;
  recent: boolean;
}

export const DAY_COUNTS = [
  'gated',
  'unattended',
  'passed',
  'undoneInWindow',
  'decisions',
  'edits',
  'rejects',
  'caught',
  'missed',
] as const;

export type Day = { day: string } & Record<(typeof DAY_COUNTS)[number], number>;

/** One person's decisions on one action, at one stretch of their sittings. Times are summed as logarithms. */
export interface Stretch {
  reviewer: string;
  action: string;
  late: boolean;
  decisions: number;
  timed: number;
  sumOfLogs: number;
  sumOfSquaredLogs: number;
  caught: number;
  missed: number;
  /** Sittings that passed the limit, and the decisions made past it. */
  longSittings: number;
  pastLimit: number;
}

export interface RejectionGroup {
  by: 'hour' | 'tag' | 'reason';
  value: string;
  decisions: number;
  rejects: number;
}

export interface UnverifiedLine {
  text: string;
  cards: number;
  firstDay: string;
  lastDay: string;
}

/** All that is needed to judge people. */
export interface RotaEvidence {
  settingsOf: SettingsOf;
  cells: Cell[];
  /** Each person's answers to bad tests in order of time, true for a catch. Only those whose defect was not hidden. */
  answers: Map<string, boolean[]>;
}

export interface Evidence extends RotaEvidence {
  from: string;
  to: string;
  reports: Signal[];
  /** Days with any request, from the gate's first up to `to`. */
  days: Day[];
  /** Set when the window ends today and the gate reports live. */
  daysSinceLastEvent?: number;
  stretches: Stretch[];
  rejections: RejectionGroup[];
  unverified: UnverifiedLine[];
  exceptions: { kind: string; title: string; count: number }[];
}

const NAMES = [...CELL_COUNTS, ...CELL_REQUEST_COUNTS, 'streak'] as const;

const NOTHING = Object.fromEntries(NAMES.map((name) => [name, 0])) as Tally;

export function total(cells: readonly Tally[]): Tally {
  const sum = { ...NOTHING };
  // Name by name: looking a property up by a changing key is the slow part, and this does the fewest.
  for (const name of NAMES) {
    let count = 0;
    for (const cell of cells) count += cell[name];
    sum[name] = count;
  }
  return sum;
}
