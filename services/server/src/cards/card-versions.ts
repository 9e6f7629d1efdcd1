import type { CardHistory, CardVersion, Registration } from '@gatewatch/core/cards/versions';
import { LIMITS } from '@gatewatch/core/events/limits';
import { canonicalJson, sha256Hex } from '@gatewatch/core/log/hashing';
import { Injectable } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import type { Scope } from '../analytics/scope';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { ClickHouse } from '../stores/clickhouse';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { RegisteredCard } from './registered-card.entity';
import { wholeHistory } from './whole-history';

const MOST_VERSIONS_NAMED = 12;

const keyOf = (action?: string | null, version?: string | null): string => `${action}\n${version}`;

/** A version exists once a request has shown it or someone has registered it. */
@Injectable()
export class CardVersions {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly postgres: Postgres,
    private readonly metrics: MetricsReader,
    private readonly ledger: Ledger,
  ) {}

  async history(narrowed: Scope): Promise<CardHistory> {
    const scope = wholeHistory(narrowed);
    const ask = <Row>(name: string) =>
      this.clickHouse.query<Row>(sql(name, { scope: scope.where }), scope.parameters);
    const [shown, lengths, rows, registered] = await Promise.all([
      ask<Omit<CardVersion, 'metrics'>>('cards/versions'),
      ask<CardHistory['lengths'][number]>('cards/lengths'),
      this.metrics.rows(scope, ['action', 'cardVersion']),
      this.registeredIn(scope),
    ]);
    const metrics = new Map(rows.map((row) => [keyOf(row.group.action, row.group.cardVersion), row]));
    const shownKeys = new Set(shown.map(({ action, version }) => keyOf(action, version)));
    const versions: CardVersion[] = [
      ...shown.map((row) => ({ ...row, metrics: metrics.get(keyOf(row.action, row.version)) ?? null })),
      ...registered
        .filter(({ action, version }) => !shownKeys.has(keyOf(action, version)))
        .map(({ action, version }) => ({
          action,
          version,
          firstDay: null,
          lastDay: null,
          medianWords: null,
          metrics: null,
        })),
    ];
    versions.sort((a, b) => a.action.localeCompare(b.action));
    return { position: scope.rollup.position, versions, lengths };
  }

  /** Refuses, by the name of its field, any version that the scope's gate and action have never had. */
  async requireKnown(scope: Scope, versionsByField: Record<string, string>, status = 400): Promise<void> {
    const [shown, registered] = await Promise.all([
      this.metrics.sums(wholeHistory(scope), ['cardVersion']),
      this.registeredIn(scope),
    ]);
    const known = new Set([
      ...shown.flatMap(({ group }) => group.cardVersion ?? []),
      ...registered.map(({ version }) => version),
    ]);
    const { gate, action } = scope.filters;
    const names = [...known].slice(0, MOST_VERSIONS_NAMED).join(', ') || 'none';
    const faults = Object.entries(versionsByField)
      .filter(([, version]) => !known.has(version))
      .map(([field, version]) => ({
        field,
        message: `names "${version}", an unknown card version for "${action ?? gate}" (known: ${names}). Show it once, or register it`,
      }));
    if (faults.length > 0) throw Problem.ofFaults(status, faults);
  }

  /** Announces a version, so that an experiment can use it before anyone has seen it. Repeating it adds nothing. */
  register(gate: string, { action, card }: Registration, actor: string): Promise<number> {
    const key = { gate, action, version: card.version };
    const json = canonicalJson(card);
    if (Buffer.byteLength(json) > LIMITS.bytesPerCard)
      throw Problem.ofField('card', 'must be at most 1 MiB', 413);
    return this.ledger.transact(async (manager, record) => {
      const existing = await manager.findOneBy(RegisteredCard, key);
      if (existing?.card === json) return existing.position;
      if (existing)
        throw Problem.ofField(
          'card.version',
          'is registered with other content; give the changed card a new version',
          409,
        );
      const detail = { action, version: card.version, sha256: sha256Hex(json) };
      const position = await record({ type: 'card_registered', gate, actor, detail });
      await manager.insert(RegisteredCard, { ...key, card: json, position });
      return position;
    });
  }

  private registeredIn({
    filters: { gate = '', action },
  }: Scope): Promise<Pick<RegisteredCard, 'action' | 'version'>[]> {
    return this.postgres.manager.find(RegisteredCard, {
      select: { gate: true, action: true, version: true },
      where: { gate, ...(action && { action }) },
      order: { position: 'ASC' },
    });
  }
}
