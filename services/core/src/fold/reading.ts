import { cardText, countWords } from '../cards/card-text';
import type { Card } from '../events/schema';
import type { Settings } from '../settings/gate-settings';
import { MINUTE, SECOND } from '../time/calendar';
import type { Counts, ReviewFacts } from './facts';
import type { PersonsVerdict, Timed, Timeline } from './timeline';

/** The card that a reviewer had before them: their own, else the channel's, else anyone's. */
export function cardSeen(
  { shown }: Timeline,
  reviewer: string | undefined,
  until = Infinity,
): Card | undefined {
  const withCard = shown.filter(({ event }) => event.card);
  const theirs = withCard.filter(({ event }) => event.reviewer === reviewer || event.reviewer === undefined);
  const candidates = theirs.length > 0 || reviewer !== undefined ? theirs : withCard;
  const earlier = candidates.filter(({ time }) => time <= until);
  const seen =
    earlier.findLast(({ event }) => event.reviewer === reviewer) ?? earlier.at(-1) ?? candidates[0];
  return seen?.event.card;
}

export function wordsOn(card: Card | undefined): number | undefined {
  const text = card && cardText(card);
  return text === undefined ? card?.erasedWords : countWords(text);
}

export const budgetSeconds = (words: number | undefined, settings: Settings): number =>
  Math.max(settings.minimumBudgetSeconds, ((words ?? 0) * 60) / settings.wordsPerMinute);

function secondsBetween(start: Timed | undefined, end: Timed): number | undefined {
  return start?.exact && end.exact ? (end.time - start.time) / SECOND : undefined;
}

/** Seconds on the card, shared among a batch. Negative when the gate's clocks disagree. */
export function readSeconds({ shown }: Timeline, verdict: PersonsVerdict): number | undefined {
  const { readMs, reviewer } = verdict.event;
  const showings = shown.filter(({ event, exact }) => exact && event.reviewer === reviewer);
  const showing = showings.findLast(({ time }) => time <= verdict.time) ?? showings[0];
  const seconds = readMs === undefined ? secondsBetween(showing, verdict) : readMs / SECOND;
  return seconds === undefined ? undefined : seconds / verdict.batchSize;
}

/** Seconds from the request to the decision, waiting included. */
export const elapsedSeconds = secondsBetween;

/** A card left open for longer was not being read all that time. */
const LONGEST_READ_MS = 10 * MINUTE;

/** One card's claim on attention, and the attention that it got when that is known. */
export function workloadCounts({ budgetSeconds: budget = 0, readSeconds: read }: ReviewFacts): Counts {
  const neededMs = Math.round(budget * SECOND);
  if (read === undefined) return { cards: 1, neededMs };
  const spentMs = Math.round(Math.min(read * SECOND, Math.max(LONGEST_READ_MS, neededMs)));
  return { cards: 1, neededMs, timedCards: 1, timedNeededMs: neededMs, spentMs };
}
