import type { SettingsOf } from '@gatewatch/core/settings/gate-settings';
import { type Scope, WINDOW } from '../analytics/scope';
import type { Parameters } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** Ordering decisions costs far more than counting them, and this many settle any question about sittings. */
const ENOUGH_DECISIONS = 20_000;

export interface DayOfDecisions {
  gate: string;
  day: string;
  decisions: number;
}

/** A subquery of decisions with their places in sittings, over the latest days of the window that hold enough. */
export function sittingsIn(
  scope: Scope,
  days: DayOfDecisions[],
  settingsOf: (gate: string) => SettingsOf,
): { sittings: string; parameters: Parameters } {
  const gathered = new Map<string, { from: string; decisions: number }>();
  for (const { gate, day, decisions } of days.toReversed()) {
    const soFar = gathered.get(gate)?.decisions ?? 0;
    if (soFar < ENOUGH_DECISIONS) gathered.set(gate, { from: day, decisions: soFar + decisions });
  }
  const gates = scope.gates.map(({ gate }) => gate);
  return {
    sittings: sql('findings/sittings', { window: WINDOW, scope: scope.where }),
    parameters: {
      ...scope.parameters,
      sittingsFrom: gates.map((gate) => gathered.get(gate)?.from ?? scope.from),
      sittingGaps: gates.map((gate) => settingsOf(gate)().sittingGapMinutes),
      longestSittings: gates.map((gate) => settingsOf(gate)().longestSitting),
    },
  };
}
