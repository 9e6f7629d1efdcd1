import type { Principal } from '@gatewatch/core/access/roles';
import { cardLines, checkCard } from '@gatewatch/core/cards/card-checks';
import type { CardExample, ExampleQuery } from '@gatewatch/core/cards/versions';
import type { Card } from '@gatewatch/core/events/schema';
import { timelineOf } from '@gatewatch/core/fold/timeline';
import { Injectable } from '@nestjs/common';
import { type Scope, Scopes } from '../analytics/scope';
import { LedgerReader } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { CardVersions } from './card-versions';
import { RegisteredCard } from './registered-card.entity';
import { wholeHistory } from './whole-history';

type Found = { requestId: string | null; card: Card };

@Injectable()
export class CardExamples {
  constructor(
    private readonly scopes: Scopes,
    private readonly versions: CardVersions,
    private readonly clickHouse: ClickHouse,
    private readonly postgres: Postgres,
    private readonly ledger: LedgerReader,
  ) {}

  /** The version as last shown for a real request, else as registered, with its checks. */
  async of(gate: string, { version, ...filters }: ExampleQuery, caller: Principal): Promise<CardExample> {
    const { action } = filters;
    const scope = await this.scopes.of({ ...filters, gate, cardVersion: version }, caller);
    const found =
      (await this.shown(gate, wholeHistory(scope))) ?? (await this.registered(gate, action, version));
    if (!found)
      await this.versions.requireKnown(await this.scopes.of({ gate, action }, caller), { version }, 404);
    const { requestId = null, card = null } = found ?? {};
    return {
      action,
      version,
      requestId,
      card,
      lines: card && cardLines(card),
      checks: checkCard(card ?? { version }),
    };
  }

  private async shown(gate: string, { where, parameters, filters }: Scope): Promise<Found | undefined> {
    const latest = await this.clickHouse.query<{ requestId: string }>(
      sql('cards/examples', { scope: where }),
      parameters,
    );
    for (const { requestId } of latest) {
      const history = await this.ledger.history({ gate, requestId });
      const card = timelineOf(history?.entries ?? [])
        .shown.flatMap(({ event }) => event.card ?? [])
        .findLast(
          ({ version, content, elements }) =>
            version === filters.cardVersion && (content ?? elements) !== undefined,
        );
      if (card) return { requestId, card };
    }
    return undefined;
  }

  private async registered(gate: string, action: string, version: string): Promise<Found | undefined> {
    const stored = await this.postgres.manager.findOneBy(RegisteredCard, { gate, action, version });
    return stored ? { requestId: null, card: JSON.parse(stored.card) as Card } : undefined;
  }
}
