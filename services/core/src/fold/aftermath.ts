import { DAY, HOUR } from '../time/calendar';
import type { Counts } from './facts';
import type { PersonsVerdict, Timeline } from './timeline';

export const UNDO_WINDOW = 7 * DAY;

export function undoCounts({ undone }: Timeline, verdict: PersonsVerdict): Counts {
  if (!undone[0]) return { passed: 1 };
  const age = undone[0].time - verdict.time;
  const within = (limit: number) => Number(age <= limit);
  return {
    passed: 1,
    undone: 1,
    undoneInHour: within(HOUR),
    undoneInDay: within(DAY),
    undoneInWindow: within(UNDO_WINDOW),
  };
}

export const SECOND_REVIEW = 'second_review_given';

/** Only the first second review counts, so a judgement cannot be redone until it comes out well. */
export function secondReviewCounts({ operations }: Timeline): Counts {
  const review = operations.find(({ type }) => type === SECOND_REVIEW);
  return review ? { secondReviews: 1, secondReviewErrors: Number(review.detail.verdict === 'wrong') } : {};
}
