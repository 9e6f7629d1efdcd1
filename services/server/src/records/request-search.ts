import type { Principal } from '@gatewatch/core/access/roles';
import type { RequestFilters, RequestPage, RequestQuery } from '@gatewatch/core/records/request-list';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ALL_HISTORY, type Scope, Scopes } from '../analytics/scope';
import { Problem } from '../http/problem';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { RequestIndex } from '../rollup/request-index';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { narrowed } from './request-conditions';
import { type Found, Summaries } from './summaries';

type Match = RequestKey & { time: number; total: number };

const placeSchema = z.tuple([z.int(), z.string(), z.string()]);

/** A place in the order of the list: the time, the gate and the id. New requests do not move it. */
type Place = z.infer<typeof placeSchema>;

const START: Place = [Number.MAX_SAFE_INTEGER, '', ''];
const KEYS_PER_READ = 50_000;

const placeOf = ({ time, gate, requestId }: Match): Place => [time, gate, requestId];

function decodeCursor(cursor: string): Place {
  try {
    return placeSchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw Problem.ofField('cursor', 'must be the "next" of an earlier page');
  }
}

@Injectable()
export class RequestSearch {
  constructor(
    private readonly scopes: Scopes,
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
    private readonly index: RequestIndex,
    private readonly summaries: Summaries,
  ) {}

  /** The rows of `facts` that a filtered view is about. Someone who has an id need not know its date. */
  async scopeOf(filters: RequestFilters, caller: Principal): Promise<Scope> {
    const undated = (filters.ref ?? filters.requestId) && !filters.from && !filters.to;
    const scope = await this.scopes.of(undated ? { ...filters, ...ALL_HISTORY } : filters, caller);
    return narrowed(scope, filters, (await this.index.key()).termKey);
  }

  async page({ limit, cursor, ...filters }: RequestQuery, caller: Principal): Promise<RequestPage> {
    const scope = await this.scopeOf(filters, caller);
    const matches = await this.matches(scope, cursor ? decodeCursor(cursor) : START, limit + 1);
    const listed = matches.slice(0, limit);
    const requests = [];
    for await (const found of this.read(scope, listed)) requests.push(...found.map(({ summary }) => summary));
    const last = matches.length > limit ? listed.at(-1) : undefined;
    return {
      position: scope.rollup.position,
      total: (matches[0]?.total ?? 0) - (listed.length - requests.length),
      requests,
      next: last ? Buffer.from(JSON.stringify(placeOf(last))).toString('base64url') : null,
    };
  }

  /** Every request of a scope from `scopeOf`, newest first, with its entries and facts, in chunks of bounded size. */
  async *all(scope: Scope): AsyncGenerator<Found[]> {
    for (let after = START; ;) {
      const matches = await this.matches(scope, after, KEYS_PER_READ);
      yield* this.read(scope, matches);
      if (matches.length < KEYS_PER_READ) return;
      after = placeOf(matches.at(-1) as Match);
    }
  }

  private async *read(scope: Scope, keys: RequestKey[]): AsyncGenerator<Found[]> {
    for await (const histories of this.ledger.histories(keys))
      yield await this.summaries.of(histories, scope.gates);
  }

  private matches(scope: Scope, [afterTime, afterGate, afterId]: Place, limit: number): Promise<Match[]> {
    return this.clickHouse.query(sql('records/page', { where: scope.where }), {
      ...scope.parameters,
      afterTime,
      afterGate,
      afterId,
      limit,
    });
  }
}
