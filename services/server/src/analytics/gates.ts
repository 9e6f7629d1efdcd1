import { type Principal, reaches } from '@gatewatch/core/access/roles';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { localTime } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { SettingsStore } from '../settings/settings-store';
import { Postgres } from '../stores/postgres';
import { StoredGate } from './gate.entity';

@Injectable()
export class Gates {
  constructor(
    private readonly postgres: Postgres,
    private readonly settings: SettingsStore,
    private readonly clock: Clock,
  ) {}

  /** The gates within the caller's reach, or the one named. */
  async visibleTo(caller: Principal, name?: string): Promise<GateSummary[]> {
    const stored = await this.postgres.manager.find(StoredGate, {
      where: name ? { name } : {},
      order: { name: 'ASC' },
    });
    const settingsOf = await this.settings.snapshot();
    return stored
      .filter((gate) => reaches(caller, gate.name))
      .map(({ name: gate, firstAt, lastAt, lastReceivedAt, reports, simulated }) => {
        const { timeZone, reviewerPrivacy } = settingsOf(gate)();
        return {
          gate,
          timeZone,
          today: localTime(this.clock.now(), timeZone).date,
          firstDay: localTime(firstAt.getTime(), timeZone).date,
          lastDay: localTime(lastAt.getTime(), timeZone).date,
          lastReceivedAt: lastReceivedAt.toISOString(),
          reports,
          reviewerPrivacy,
          simulated,
        };
      });
  }
}
