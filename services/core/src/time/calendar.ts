import { IANAZone } from 'luxon';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The UTC date of a time, as YYYY-MM-DD. */
export const utcDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const addDays = (date: string, days: number): string => utcDate(Date.parse(date) + days * DAY);

/** How many dates there are from one to another, both included. */
export const daysIn = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY + 1;

export const mondayOf = (date: string): string => addDays(date, -((new Date(date).getUTCDay() + 6) % 7));

export const isTimeZone = (name: string): boolean => IANAZone.isValidZone(name);

export interface LocalTime {
  date: string;
  hour: number;
}

// Asking Intl costs more than the rest of a fold. Offsets change only on a quarter of an hour.
const QUARTER = 15 * MINUTE;
const REMEMBERED_QUARTERS = 100_000;
const remembered = new Map<string, LocalTime>();

/** The date and hour on a wall clock in `timeZone`. */
export function localTime(time: number, timeZone: string): LocalTime {
  const key = `${Math.floor(time / QUARTER)} ${timeZone}`;
  let local = remembered.get(key);
  if (!local) {
    const offset = timeZone === 'UTC' ? 0 : IANAZone.create(timeZone).offset(time);
    const wallClock = time + offset * MINUTE;
    local = { date: utcDate(wallClock), hour: new Date(wallClock).getUTCHours() };
    if (remembered.size >= REMEMBERED_QUARTERS) remembered.clear();
    remembered.set(key, local);
  }
  return local;
}
