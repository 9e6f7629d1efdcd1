import type { AlertBody, AlertType } from '@gatewatch/core/alerts/alert';
import type { Json } from '@gatewatch/core/events/fields';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Clock } from '../clock';
import { PublicAddress } from '../http/public-address';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';

export interface Alert {
  /** What it is about. A destination gets one alert for each key. */
  key: string;
  type: AlertType;
  gate: string | null;
  text: string;
  page: { path: string; query?: Record<string, string> };
  data?: Record<string, Json>;
}

@Injectable()
export class Outbox {
  constructor(
    private readonly postgres: Postgres,
    private readonly address: PublicAddress,
    private readonly clock: Clock,
  ) {}

  /** Whether any destination wants this alert and has not had it. */
  async isAwaited({ key, type, gate }: Pick<Alert, 'key' | 'type' | 'gate'>): Promise<boolean> {
    return (await this.postgres.query(sql('alerts/awaited'), [sha256Hex(key), type, gate])).length > 0;
  }

  /** Queues an alert within the caller's transaction, so it is sent exactly when its cause is stored. */
  async add(
    manager: EntityManager,
    { key, type, gate, text, page, data }: Alert,
    onlyTo?: string,
  ): Promise<void> {
    const now = this.clock.date();
    const link = this.address.link(page.path, { gate: gate ?? undefined, ...page.query });
    const body: AlertBody = { type, timestamp: now.toISOString(), data: { ...data, gate, text, link } };
    await manager.query(sql('alerts/queue'), [sha256Hex(key), JSON.stringify(body), now, type, gate, onlyTo]);
  }
}
