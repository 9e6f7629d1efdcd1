import type { History } from '@gatewatch/core/events/operations';
import type { Folded } from '@gatewatch/core/fold/facts';
import { requestOf, timelineOf } from '@gatewatch/core/fold/timeline';
import { askingKey } from '@gatewatch/core/records/payloads';
import type { TermKey } from '@gatewatch/core/records/terms';
import { Injectable } from '@nestjs/common';
import { Postgres } from '../stores/postgres';

export interface SearchKey {
  secret: string;
  termKey: TermKey;
}

/** What an answered, real request asked for, and when. The hash differs between gates. */
export function askingOf({ gate, requestId, entries, request }: History & Folded, { secret }: SearchKey) {
  const { testKind, status, at } = request;
  const compared = !testKind && (status === 'approved' || status === 'rejected');
  const requested = compared ? requestOf(timelineOf(entries)) : undefined;
  return { gate, requestId, at, asking: requested && askingKey(requested.event, `${secret}${gate}\n`) };
}

/** The key under which words, ids and payloads are hashed for ClickHouse, which never sees it. */
@Injectable()
export class SearchKeyStore {
  private known: SearchKey | undefined;

  constructor(private readonly postgres: Postgres) {}

  async key(): Promise<SearchKey> {
    if (this.known) return this.known;
    const [{ secret }] = (await this.postgres.query('SELECT secret FROM search_key')) as [SearchKey];
    const bytes = Buffer.from(secret, 'hex');
    return (this.known = { secret, termKey: [bytes.readInt32BE(0), bytes.readInt32BE(4)] });
  }
}
