import {
  DEFAULT_SETTINGS,
  FOLDED_SETTINGS,
  type Settings,
  type SettingsOf,
} from '@gatewatch/core/settings/gate-settings';
import type {
  GateSettings,
  LoggedChange,
  Overrides,
  SettingsChange,
} from '@gatewatch/core/settings/overrides';
import { Injectable } from '@nestjs/common';
import { Config } from '../config';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { Postgres } from '../stores/postgres';
import { StoredSettings } from './settings.entity';

const WHOLE_GATE = '';

@Injectable()
export class SettingsStore {
  readonly defaults: Settings;

  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
    config: Config,
  ) {
    this.defaults = { ...DEFAULT_SETTINGS, timeZone: config.env.GATEWATCH_TIME_ZONE };
  }

  /** The settings of every gate as they stand now. An action inherits from its gate, and a gate from the defaults. */
  async snapshot(): Promise<(gate: string) => SettingsOf> {
    const stored = await this.postgres.manager.find(StoredSettings, { order: { action: 'ASC' } });
    const gates = new Map<string, Map<string, Settings>>();
    for (const { gate, action, overrides } of stored) {
      const actions = gates.get(gate) ?? new Map<string, Settings>();
      gates.set(gate, actions.set(action, { ...(actions.get(WHOLE_GATE) ?? this.defaults), ...overrides }));
    }
    return (gate) => (action) => {
      const actions = gates.get(gate);
      return actions?.get(action ?? WHOLE_GATE) ?? actions?.get(WHOLE_GATE) ?? this.defaults;
    };
  }

  async of(gate: string): Promise<SettingsOf> {
    return (await this.snapshot())(gate);
  }

  gatesHidingNames(): Promise<{ gate: string; privacy: Settings['reviewerPrivacy'] }[]> {
    return this.postgres.query(
      "SELECT gate, overrides ->> 'reviewerPrivacy' AS privacy FROM settings WHERE overrides ->> 'reviewerPrivacy' <> 'names'",
    );
  }

  async describe(gate: string): Promise<GateSettings> {
    const stored = await this.postgres.manager.find(StoredSettings, {
      where: { gate },
      order: { action: 'ASC' },
    });
    const logged = await this.reader.operations(['settings_changed'], gate, 100);
    return {
      defaults: this.defaults,
      changes: logged.map(({ body: { at, actor, detail } }) => ({ at, actor, ...detail }) as LoggedChange),
      gate: stored.find(({ action }) => action === WHOLE_GATE)?.overrides ?? {},
      actions: stored.flatMap(({ action, overrides }) =>
        action === WHOLE_GATE ? [] : { action, overrides },
      ),
    };
  }

  /** Applies and logs a change. Returns the position from which the numbers reflect it. */
  change(gate: string, { action = WHOLE_GATE, changes }: SettingsChange, actor: string): Promise<number> {
    return this.ledger.transact(async (manager, record) => {
      const before: Overrides = (await manager.findOneBy(StoredSettings, { gate, action }))?.overrides ?? {};
      const changed = (Object.keys(changes) as (keyof Settings)[]).filter(
        (name) => changes[name] !== (before[name] ?? null),
      );
      if (changed.length === 0) return record();

      const kept = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== null);
      if (kept.length === 0) await manager.delete(StoredSettings, { gate, action });
      else
        await manager.upsert(StoredSettings, { gate, action, overrides: Object.fromEntries(kept) }, [
          'gate',
          'action',
        ]);
      return record({
        type: 'settings_changed',
        gate,
        actor,
        detail: {
          action: action || null,
          changes: changed.map((name) => ({ name, from: before[name] ?? null, to: changes[name] ?? null })),
        },
        refoldsGate: changed.some((name) => FOLDED_SETTINGS.includes(name)) || undefined,
      });
    });
  }
}
