import type { Donors } from '@gatewatch/core/canaries/imitation';
import { requestOf, timelineOf } from '@gatewatch/core/fold/timeline';
import { DAY, MINUTE, utcDate } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Clock } from '../clock';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

const LOOK_BACK = 28 * DAY;
/** So many show an action's look well enough to be kept for a while. */
const ENOUGH_TO_KEEP = 30;

/** The real requests that canaries are made to look like. */
@Injectable()
export class DonorPool {
  private readonly recent = new LRUCache<string, Donors>({ max: 200, ttl: 2 * MINUTE });

  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
    private readonly clock: Clock,
  ) {}

  async of(gate: string, action: string): Promise<Donors> {
    const key = `${gate}\n${action}`;
    const kept = this.recent.get(key);
    if (kept) return kept;

    const since = utcDate(this.clock.now() - LOOK_BACK);
    const latest = await this.clickHouse.query<RequestKey>(sql('canaries/donors'), { gate, action, since });
    const donors: Donors = [];
    for await (const histories of this.ledger.histories(latest)) {
      const requests = histories.flatMap(({ entries }) => requestOf(timelineOf(entries)) ?? []);
      donors.push(...requests.filter(({ erased }) => !erased).map(({ event }) => event));
    }
    if (donors.length >= ENOUGH_TO_KEEP) this.recent.set(key, donors);
    return donors;
  }
}
