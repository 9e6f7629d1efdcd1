import { HOUR, MINUTE } from '../time/calendar';
import type { Unchecked } from './assemble';
import { instantsOf, Moment } from './times';

const TIME_KEYS = ['at', 'requestedAt', 'shownAt', 'decidedAt', 'executedAt', 'undoneAt', 'expiresAt'];
const NOON = 12 * HOUR;

/**
 * Replaces an item's Moments with RFC 3339 text, and adds to `notes` what that assumed.
 * Returns the key of a time that the zone's clocks skipped, if there is one.
 */
export function placeTimes(item: Unchecked, zoneOf: () => string, notes: Set<string>): string | undefined {
  const decided = item.decidedAt;
  for (const key of ['requestedAt', 'shownAt']) {
    const start = item[key];
    if (!(start instanceof Moment && decided instanceof Moment) || start.form === 'date') continue;
    if (start.time !== decided.time || start.time % MINUTE !== 0) continue;
    item[key] = undefined;
    notes.add(
      'A decision within the minute that it started has an unknown duration, as its times have no seconds',
    );
  }

  for (const key of TIME_KEYS) {
    const moment = item[key];
    if (!(moment instanceof Moment)) continue;
    if (moment.form === 'instant') {
      item[key] = moment.written ?? new Date(moment.time).toISOString();
      continue;
    }
    const zone = zoneOf();
    const [first, second] = instantsOf(moment.time + (moment.form === 'date' ? NOON : 0), zone);
    if (first === undefined) return key;
    item[key] = new Date(first).toISOString();
    if (moment.form === 'wall') notes.add(`Times without an offset are read in ${zone}`);
    else if (key !== 'expiresAt') {
      item.timing = 'date_only';
      notes.add(`A date without a time is that day in ${zone}; its row gives no duration or hour`);
    }
    if (second !== undefined)
      notes.add('A time in the hour that clocks repeated is read as the first of the two');
  }
  return undefined;
}
