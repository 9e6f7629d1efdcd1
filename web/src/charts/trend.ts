import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import { addDays, daysIn, mondayOf } from '@gatewatch/core/time/calendar';
import type { Window } from '../shell/window';

export type Step = 'day' | 'week';

/** One figure, and how sure it is. A null value leaves a gap. */
export interface Reading {
  value: number | null;
  low?: number | null;
  high?: number | null;
  note?: string;
}

export interface TrendPoint {
  date: string;
  reading: Reading;
  /** The line, without a period that is not over. */
  finished: number | null;
  /** The dashed segment into a period that is not over. */
  unfinished: number | null;
  band: [number, number] | null;
  previous: number | null;
}

const LONGEST_BY_DAY = 92;

export const stepFor = ({ from, to }: Window): Step => (daysIn(from, to) > LONGEST_BY_DAY ? 'week' : 'day');

export const daysPer = (step: Step): number => (step === 'week' ? 7 : 1);

export const periodOf = (date: string, step: Step): string => (step === 'week' ? mondayOf(date) : date);

export interface Series {
  window: Window;
  rows: MetricsRow[];
  /** The gate's first day. Before it nothing is known, not even a count. */
  since?: string;
}

function readings(
  { window, rows, since }: Series,
  step: Step,
  read: (row?: MetricsRow) => Reading,
): [string, Reading][] {
  const byDate = new Map(rows.map((row) => [row.group[step], row]));
  const found: [string, Reading][] = [];
  for (let date = periodOf(window.from, step); date <= window.to; date = addDays(date, daysPer(step))) {
    const unknown = since !== undefined && date < periodOf(since, step);
    found.push([date, unknown ? { value: null } : read(byDate.get(date))]);
  }
  return found;
}

/** Decides everything that a trend chart shows. `read` is given no row for a period without requests. */
export function trendPoints(
  current: Series,
  previous: Series | undefined,
  step: Step,
  today: string,
  read: (row?: MetricsRow) => Reading,
): TrendPoint[] {
  const earlier = previous ? readings(previous, step, read) : [];
  const points = readings(current, step, read);
  const running = points.findIndex(([date]) => date === periodOf(today, step));
  return points.map(([date, reading], index) => {
    const { value, low = null, high = null } = reading;
    return {
      date,
      reading,
      finished: index === running ? null : value,
      unfinished: running !== -1 && (index === running || index === running - 1) ? value : null,
      band: low === null || high === null ? null : [low, high],
      previous: earlier[index]?.[1].value ?? null,
    };
  });
}

/** The intervals that have no neighbour to form a band with, and so need drawing alone. */
export const loneIntervals = (points: TrendPoint[]): { date: string; band: [number, number] }[] =>
  points.flatMap(({ date, band }, index) =>
    band && !points[index - 1]?.band && !points[index + 1]?.band ? { date, band } : [],
  );

const TIME_TICKS = [0.1, 0.3, 1, 3, 10, 30, 60, 180, 600, 3600, 14_400, 86_400, 604_800, 2_592_000];

/** Round durations that enclose the given ones, for a log axis. */
export function timeTicks(seconds: number[]): number[] {
  const first = Math.max(
    0,
    TIME_TICKS.findLastIndex((tick) => seconds.every((value) => tick <= value)),
  );
  const last = TIME_TICKS.findIndex((tick) => seconds.every((value) => tick >= value));
  return TIME_TICKS.slice(first, last === -1 ? undefined : Math.max(last, first + 1) + 1);
}
