// The signs of rubber-stamping. Each is read the same way for one person and for a whole rota.
import type { Settings } from '../settings/gate-settings';
import { type Rate, rate } from '../statistics/wilson';
import { groupBy } from '../statistics/grouping';
import { type Cell, type Tally, total } from './evidence';

export const above = ({ low }: Rate, limit: number): boolean => low !== null && low > limit;
export const below = ({ high }: Rate, limit: number): boolean => high !== null && high < limit;

/** A miss on a defect that the card hid counts against the card. */
export const fairCatchRate = ({ caught, missed, missedUnshown }: Tally, z?: number): Rate =>
  rate(caught, caught + missed - missedUnshown, z);

export interface Haste {
  tooFast: Rate;
  approval: Rate;
  /** Nearly everything is approved too, over enough decisions. */
  stamping: boolean;
  recent: boolean;
}

/** Haste over the whole window or in its last days, whichever is worse. Enough careful recent days end it. */
export function hasteOf(cells: Cell[], settings: Settings): Haste | undefined {
  const [whole, lately] = [cells, cells.filter(({ recent }) => recent)].map((period, index): Haste => {
    const { tooFast, timedApprovals, approvals, decisions } = total(period);
    const stamping =
      decisions >= settings.stampingDecisions && approvals / decisions >= settings.stampingApprovalRate;
    return {
      tooFast: rate(tooFast, timedApprovals),
      approval: rate(approvals, decisions),
      stamping,
      recent: index === 1,
    };
  }) as [Haste, Haste];
  if (lately.tooFast.of >= settings.stampingDecisions && below(lately.tooFast, settings.hastyShare))
    return undefined;
  const hasty = [whole, lately].filter(({ tooFast }) => above(tooFast, settings.hastyShare));
  return hasty.find(({ stamping }) => stamping) ?? hasty[0];
}

const STAMPER_CATCHES = 0.125;
const READER_CATCHES = 0.8;
/** When others catch no more than this, a miss says nothing about one person. */
const TELLING_CATCH_RATE = 0.3;
const TESTS_AT_BASE_LIMIT = 12;

export interface MissTally {
  value: number;
  limit: number;
}

/**
 * A running log-likelihood ratio of stamping against reading: a miss adds 1.48 and a catch takes 1.86.
 * Where the others also find the tests hard, a miss adds less. The limit rises with the number of
 * tests, because a long run gives a careful reader more chances of a few misses in a row.
 */
export function missTally(answers: boolean[], others: Rate, settings: Settings): MissTally {
  const reader = Math.min(READER_CATCHES, others.high ?? 1);
  const limit = settings.missTallyLimit + 1.3 * Math.log(Math.max(1, answers.length / TESTS_AT_BASE_LIMIT));
  if (reader <= TELLING_CATCH_RATE) return { value: 0, limit };
  const [miss, hit] = [Math.log((1 - STAMPER_CATCHES) / (1 - reader)), Math.log(STAMPER_CATCHES / reader)];
  return { value: answers.reduce((value, caught) => Math.max(0, value + (caught ? hit : miss)), 0), limit };
}

export const kindOfCard = ({ action, cardVersion }: Cell): string => `${action}\n${cardVersion}`;

/** The chance of a person's clean streak, had they approved as readily as the others may have on the same kinds of card. */
export function streakChance(cells: Cell[], rota: Map<string, Tally>): number {
  let chance = 1;
  for (const [kind, theirs] of groupBy(cells, kindOfCard)) {
    const [own, all] = [total(theirs), rota.get(kind) as Tally];
    chance *= (rate(all.approvals - own.approvals, all.decisions - own.decisions).high ?? 1) ** own.streak;
  }
  return chance;
}
