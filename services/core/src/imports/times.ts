import { IANAZone, Info } from 'luxon';
import { DAY, MINUTE, SECOND } from '../time/calendar';
import type { Habit } from './habit';
import { Unreadable } from './row';

export type DateOrder = 'day-first' | 'month-first';

/** A time as a file gives it. */
export class Moment {
  constructor(
    /** Milliseconds since 1970: in UTC for an instant, otherwise on a wall clock of unknown zone. */
    readonly time: number,
    readonly form: 'instant' | 'wall' | 'date',
    /** The original, when it is RFC 3339 already. It is stored as written, as the API would store it. */
    readonly written?: string,
  ) {}
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const CLOCK =
  /(?:^|T|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \([\w ]+\))?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const MONTHS = Info.months('long', { locale: 'en' }).map((month) => month.toLowerCase());
const NOT_A_TIME = new Unreadable(
  'is not a date or time; write it as 2026-03-01 09:30:00, with an offset if known',
);
const SERIAL_OF_1970 = 25_569;

/** A spreadsheet's count of days as wall-clock milliseconds. */
export const timeOfSerial = (serial: number): number => Math.round((serial - SERIAL_OF_1970) * DAY);

function midnightOf(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year < 100 ? year + (year > 70 ? 1900 : 2000) : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

function readDate(text: string, order: Habit<DateOrder>): number | undefined {
  const parts = text
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .split(/[-/., ]+/)
    .filter(Boolean);
  if (parts.length !== 3) return undefined;
  const named = parts.findIndex((part) => /^[a-z]{3,}$/i.test(part));
  const month = MONTHS.findIndex((name) => name.startsWith(parts[named]?.toLowerCase() ?? '?')) + 1;
  const [a = NaN, b = NaN, c = NaN] = parts.map((part, index) =>
    index === named ? month : /^(\d\d?|\d{4})$/.test(part) ? Number(part) : NaN,
  );
  if (named === 2) return undefined;
  if (a > 999) return midnightOf(a, b, c);
  if (named !== -1) return named === 0 ? midnightOf(c, a, b) : midnightOf(c, b, a);

  const ways = { 'day-first': midnightOf(c, b, a), 'month-first': midnightOf(c, a, b) };
  if (ways['day-first'] === ways['month-first']) return ways['day-first'];
  // With a two-digit year, 24/01/31 might also be year first.
  const only = !ways['day-first'] ? 'month-first' : !ways['month-first'] && c > 999 ? 'day-first' : undefined;
  if (only) order.show(only);
  return ways[order.way ?? only ?? order.wayFor(text) ?? 'day-first'];
}

function readNumeric(text: string): Moment | undefined {
  const number = Number(text);
  if (/^\d{8}$/.test(text)) {
    const date = midnightOf(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
    return date === undefined ? undefined : new Moment(date, 'date');
  }
  if (number < 1e5) return new Moment(timeOfSerial(number), Number.isInteger(number) ? 'date' : 'wall');
  if (number < 1e9) return undefined;
  return new Moment(Math.round(number < 1e11 ? number * SECOND : number), 'instant');
}

function readWritten(text: string, order: Habit<DateOrder>): Moment | undefined {
  const clock = CLOCK.exec(text);
  const midnight = readDate(clock ? text.slice(0, clock.index) : text, order);
  if (midnight === undefined) return undefined;
  if (!clock) return new Moment(midnight, 'date');

  const [, hours, minutes, seconds = 0, fraction = '', half, utc, sign, offsetHours = 0, offsetMinutes = 0] =
    clock;
  const [h, m, s] = [Number(hours), Number(minutes), Number(seconds)];
  if (h > (half ? 12 : 23) || m > 59 || s > 59 || Number(offsetHours) > 14 || Number(offsetMinutes) > 59)
    return undefined;
  const hour = half ? (h % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : h;
  const offset = (sign === '-' ? -1 : 1) * (Number(offsetHours) * 60 + Number(offsetMinutes));
  const milliseconds = Number(fraction.slice(1, 4).padEnd(3, '0'));
  const time = midnight + (hour * 60 + m - offset) * MINUTE + s * SECOND + milliseconds;
  return new Moment(time, utc || sign ? 'instant' : 'wall');
}

/** Reads ISO and everyday dates, spreadsheet serial numbers, and Unix seconds or milliseconds. */
export function readMoment(written: string, order: Habit<DateOrder>): Moment | Unreadable {
  if (written.length > 80) return NOT_A_TIME;
  // The usual case. Validation later refuses what Date.parse lets by, such as 30 February.
  const instant = RFC_3339.test(written) ? Date.parse(written) : NaN;
  if (!Number.isNaN(instant)) return new Moment(instant, 'instant', written);
  const text = written.normalize('NFKC').replace(/\s+/g, ' ');
  const moment = /^\d+(\.\d+)?$/.test(text) ? readNumeric(text) : readWritten(text, order);
  if (!moment) {
    return order.way && /^\d\d?[-/.]\d/.test(text)
      ? new Unreadable(`is not a ${order.way} date`)
      : NOT_A_TIME;
  }
  const supported = moment.time >= Date.UTC(1971, 0) && moment.time < Date.UTC(2100, 0);
  return supported ? moment : new Unreadable('is not a date in the years 1971 to 2099');
}

const steadyOffsets = new Map<string, number[]>();

/** The instants at which a wall clock shows a time: none when clocks skip it, two when they repeat it. */
export function instantsOf(wallClock: number, timeZone: string): number[] {
  const zone = IANAZone.create(timeZone);
  const day = Math.floor(wallClock / DAY);
  // Asking Intl is slow, and on most days the offset does not change.
  let offsets = steadyOffsets.get(`${day} ${timeZone}`);
  if (!offsets) {
    if (steadyOffsets.size > 100_000) steadyOffsets.clear();
    offsets = [...new Set([zone.offset((day - 1) * DAY), zone.offset((day + 2) * DAY)])];
    steadyOffsets.set(`${day} ${timeZone}`, offsets);
  }
  const instants = offsets.map((offset) => wallClock - offset * MINUTE);
  return instants.length === 1
    ? instants
    : instants.filter((time) => time + zone.offset(time) * MINUTE === wallClock);
}
