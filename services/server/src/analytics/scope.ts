import type { Principal } from '@gatewatch/core/access/roles';
import type { Signal } from '@gatewatch/core/fold/coverage';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { DEFAULT_WINDOW_DAYS, type Filters } from '@gatewatch/core/metrics/query';
import { addDays, localTime } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { People } from '../rollup/people';
import { RollupProgress } from '../rollup/rollup-progress';
import type { RollupState } from '../rollup/rollup-state';
import { SettingsStore } from '../settings/settings-store';
import type { Parameters } from '../stores/clickhouse';
import { Gates } from './gates';

/** The rows that a read is about: its filters, within what its caller may see. */
export interface Scope {
  filters: Filters;
  from: string;
  to: string;
  timeZone: string;
  gates: GateSummary[];
  rollup: RollupState;
  /** A condition that holds for `facts` and `daily` alike, and the parameters that it binds. */
  where: string;
  parameters: Parameters;
}

// A local date is never more than a day from the UTC one, which is in the sort key.
export const WINDOW = `gate IN {gates:Array(String)}
  AND utcDay BETWEEN {from:Date} - 1 AND {to:Date} + 1
  AND day BETWEEN {from:Date} AND {to:Date}`;

const CONDITIONS = {
  action: 'action = {action:String}',
  reviewer: 'reviewer = {reviewer:Int64}',
  cardVersion: 'cardVersion = {cardVersion:String}',
  trigger: 'has(triggers, {trigger:String})',
} as const;

/** The key of a person who is not known. It matches no row. */
export const NOBODY = -1;

export const ALL_HISTORY = { from: '1971-01-01', to: '2099-12-31' };

export const gatesReporting = ({ gates }: Scope, signal: Signal): string[] =>
  gates.filter(({ reports }) => reports.includes(signal)).map(({ gate }) => gate);

/** The same scope over other dates. */
export const during = (scope: Scope, from: string, to: string): Scope => ({
  ...scope,
  from,
  to,
  parameters: { ...scope.parameters, from, to },
});

@Injectable()
export class Scopes {
  constructor(
    private readonly progress: RollupProgress,
    private readonly gates: Gates,
    private readonly people: People,
    private readonly settings: SettingsStore,
    private readonly clock: Clock,
  ) {}

  /** Every read of facts starts here, so none can reach a gate that its caller cannot. */
  async of(filters: Filters, caller: Principal): Promise<Scope> {
    const rollup = await this.progress.reach(filters.minPosition);
    const gates = await this.gates.visibleTo(caller, filters.gate);
    const zones = new Set(gates.map((gate) => gate.timeZone));
    const [timeZone = this.settings.defaults.timeZone] = zones.size === 1 ? zones : [];
    const today =
      gates
        .map((gate) => gate.today)
        .sort()
        .at(-1) ?? localTime(this.clock.now(), timeZone).date;
    const to = filters.to ?? (filters.from && filters.from > today ? filters.from : today);
    const from = filters.from ?? addDays(to, 1 - DEFAULT_WINDOW_DAYS);
    if (from > to) throw Problem.ofField('from', `must not be after "to" (${to})`);

    const conditions = [WINDOW];
    const parameters: Parameters = {
      gates: gates.map(({ gate }) => gate),
      from,
      to,
      factDays: rollup.unsettledDays,
    };
    for (const name of Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[]) {
      const value = filters[name];
      if (value === undefined) continue;
      conditions.push(CONDITIONS[name]);
      parameters[name] =
        name === 'reviewer' ? ((await this.people.keysOf([value])).get(value) ?? NOBODY) : value;
    }
    return { filters, from, to, timeZone, gates, rollup, where: conditions.join(' AND '), parameters };
  }
}
