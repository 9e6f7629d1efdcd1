import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { DEFAULT_WINDOW_DAYS } from '@gatewatch/core/metrics/query';
import { addDays, daysIn } from '@gatewatch/core/time/calendar';

export type Window = { from: string; to: string };

export const daysUpTo = (to: string, days: number): Window => ({ from: addDays(to, 1 - days), to });

/** The last 28 days, or the gate's own last 28 when it has been silent for all of those. */
export function defaultWindow({ today, lastDay }: Pick<GateSummary, 'today' | 'lastDay'>): Window {
  const recent = daysUpTo(today, DEFAULT_WINDOW_DAYS);
  return lastDay >= recent.from ? recent : daysUpTo(lastDay, DEFAULT_WINDOW_DAYS);
}

export const previousWindow = ({ from, to }: Window): Window => daysUpTo(addDays(from, -1), daysIn(from, to));
