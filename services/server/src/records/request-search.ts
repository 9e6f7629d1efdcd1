import type { Principal } from '@gatewatch/core/access/roles';
import type { RequestFilters, RequestPage, RequestQuery } from '@gatewatch/core/records/request-list';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ALL_HISTORY, type Scope, Scopes } from '../analytics/scope';
import { Problem } from '../http/problem';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { SearchKeyStore } from '../rollup/search-key';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { narrowed } from './request-conditions';
import { type Found, Summaries } from './summaries';

type Match = RequestKey & { time: number; total: number };

interface Day {
  utcDay: string;
  requests: number;
}

const placeSchema = z.tuple([z.int(), z.string(), z.string()]);

/** A place in the order of the list: the time, the gate and the id. New requests do not move it. */
type Place = z.infer<typeof placeSchema>;

const START: Place = [Number.MAX_SAFE_INTEGER, '', ''];
const KEYS_PER_READ = 50_000;

const placeOf = ({ time, gate, requestId }: Match): Place => [time, gate, requestId];

/** The days that surely hold the next `limit` requests. Some or all of the first day's may be on earlier pages. */
function daysOfPage(days: Day[], afterTime: number, limit: number): { newest: string; oldest: string } {
  const [first, ...rest] = days.filter(({ utcDay }) => Date.parse(utcDay) <= afterTime);
  const { utcDay: newest = ALL_HISTORY.from } = first ?? {};
  let gathered = 0;
  const last = rest.find(({ requests }) => (gathered += requests) >= limit) ?? rest.at(-1);
  return { newest, oldest: last?.utcDay ?? newest };
}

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
    private readonly searchKey: SearchKeyStore,
    private readonly summaries: Summaries,
  ) {}

  /** The rows of `facts` that a filtered view is about. Someone who has an id need not know its date. */
  async scopeOf(filters: RequestFilters, caller: Principal): Promise<Scope> {
    const undated = (filters.ref ?? filters.requestId) && !filters.from && !filters.to;
    const scope = await this.scopes.of(undated ? { ...filters, ...ALL_HISTORY } : filters, caller);
    return narrowed(scope, filters, (await this.searchKey.key()).termKey);
  }

  async page({ limit, cursor, ...filters }: RequestQuery, caller: Principal): Promise<RequestPage> {
    const scope = await this.scopeOf(filters, caller);
    const after = cursor ? decodeCursor(cursor) : START;
    // A search of the index costs more than ordering what it finds, so it is not run twice.
    const days = filters.ref || filters.q ? undefined : await this.days(scope);
    const matches = await this.matches(scope, after, limit + 1, days);
    const total = days?.reduce((sum, day) => sum + day.requests, 0) ?? matches[0]?.total ?? 0;
    const listed = matches.slice(0, limit);
    const requests = [];
    for await (const found of this.read(scope, listed)) requests.push(...found.map(({ summary }) => summary));
    const last = matches.length > limit ? listed.at(-1) : undefined;
    return {
      position: scope.rollup.position,
      total: total - (listed.length - requests.length),
      requests,
      next: last ? Buffer.from(JSON.stringify(placeOf(last))).toString('base64url') : null,
    };
  }

  /** Every request of a scope from `scopeOf`, newest first, with its entries and facts, in chunks of bounded size. */
  async *all(scope: Scope): AsyncGenerator<Found[]> {
    const days = await this.days(scope);
    for (let after = START; ;) {
      const matches = await this.matches(scope, after, KEYS_PER_READ, days);
      yield* this.read(scope, matches);
      if (matches.length < KEYS_PER_READ) return;
      after = placeOf(matches.at(-1) as Match);
    }
  }

  private async *read(scope: Scope, keys: RequestKey[]): AsyncGenerator<Found[]> {
    for await (const histories of this.ledger.histories(keys))
      yield await this.summaries.of(histories, scope.gates);
  }

  private days({ where, parameters }: Scope): Promise<Day[]> {
    return this.clickHouse.query(sql('records/matches-by-day', { where }), parameters);
  }

  /** Given `days`, only as many of them are read as fill the page, and a match's `total` covers only those. */
  private async matches(scope: Scope, after: Place, limit: number, days?: Day[]): Promise<Match[]> {
    const [afterTime, afterGate, afterId] = after;
    const span = days && daysOfPage(days, afterTime, limit);
    const where = span ? `${scope.where} AND utcDay BETWEEN {oldest:Date} AND {newest:Date}` : scope.where;
    const matches = await this.clickHouse.query<Match>(sql('records/page', { where }), {
      ...scope.parameters,
      ...span,
      afterTime,
      afterGate,
      afterId,
      limit,
    });
    // Requests may have ceased to match since the days were counted, and a short page would end the list.
    const cutShort = matches.length < limit && days?.some(({ utcDay }) => span && utcDay < span.oldest);
    return cutShort ? this.matches(scope, after, limit) : matches;
  }
}
