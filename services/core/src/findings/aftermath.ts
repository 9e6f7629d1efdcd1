import { rate } from '../statistics/wilson';
import { addDays, daysIn } from '../time/calendar';
import { count, percent, plural } from '../wording/figures';
import { sumOf } from '../statistics/grouping';
import { type Day, type Evidence, total } from './evidence';
import type { Conclusion } from './finding';
import { shareOf } from './rubber-stamping';
import { above } from './signs';

const MATURITY_DAYS = 7;
const LATEST_DAYS = 14;
const BASELINE_DAYS = 84;
const FEWEST_UNDOS = 5;

/** Only days whose requests had all had their full week by the window's end. */
export function undoRising({ days, to }: Evidence): Conclusion[] {
  const mature = addDays(to, -MATURITY_DAYS - 1);
  const turn = addDays(mature, -LATEST_DAYS);
  const undoRateOf = (within: (day: string) => boolean) => {
    const period: Day[] = days.filter(({ day }) => within(day));
    return rate(
      sumOf(period, (day) => day.undoneInWindow),
      sumOf(period, (day) => day.passed),
    );
  };
  const undoRate = undoRateOf((day) => day > turn && day <= mature);
  const earlier = undoRateOf((day) => day <= turn && day > addDays(turn, -BASELINE_DAYS));
  if (undoRate.count < FEWEST_UNDOS || earlier.high === null || !above(undoRate, earlier.high)) return [];
  return [
    {
      kind: 'undo_rising',
      level: 'watch',
      summary: `${shareOf(undoRate)} requests that were let through were undone within a week, up from ${percent(earlier.value)}.`,
      evidence: { undoRate, earlierUndoRate: earlier },
      advice: 'Read the undone requests beside their cards: was the mistake visible when it was approved?',
      requests: { only: 'undone' },
    },
  ];
}

/** A month, less the weekend that a 28-day window may start or end on. */
const A_MONTH = 24;
const LONGEST_QUOTE = 160;

export function recurringUnverified({ unverified, cells }: Evidence): Conclusion[] {
  const { gated } = total(cells);
  return unverified.flatMap(({ text, cards, firstDay, lastDay }): Conclusion | [] => {
    const onCards = rate(Math.min(cards, gated), gated);
    if (!above(onCards, 0.5) || daysIn(firstDay, lastDay) < A_MONTH) return [];
    return {
      kind: 'recurring_unverified',
      level: 'watch',
      subject: text,
      summary: `One unverified line has stood on ${shareOf(onCards)} cards for ${count(daysIn(firstDay, lastDay))} days.`,
      evidence: { line: text.slice(0, LONGEST_QUOTE), onCards },
      advice: 'A warning on every card stops being read. Give the agent a tool that can establish this.',
      requests: { only: 'gated' },
    };
  });
}

export const controlException = ({ exceptions }: Evidence): Conclusion[] =>
  exceptions.map(({ kind, title, count: requests }) => ({
    kind: 'control_exception',
    level: 'problem',
    subject: kind,
    summary: `${title}: ${plural(requests, 'request')}.`,
    evidence: { exception: kind, requests },
    advice:
      'Open the records. This is a fault in how the gate is wired, and no amount of careful reading makes up for it.',
    requests: { exception: kind },
  }));
