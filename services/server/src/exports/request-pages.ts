import { Injectable } from '@nestjs/common';
import type { Scope } from '../analytics/scope';
import { LedgerReader } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** Whole days, or one of the parts into which a very full day is split by a hash of the request id. */
export interface Page {
  from: string;
  to: string;
  parts: number;
  part: number;
}

export interface ExportPlan {
  pages: Page[];
  /** Canaries that their gate has not yet reported, as gate and id on two lines. No reader may know of them. */
  unreported: string[];
}

type Key = [gate: string, requestId: string];

interface Day {
  day: string;
  rows: number;
}

const ROWS_PER_PAGE = 50_000;

export function pagesOf(days: Day[], limit = ROWS_PER_PAGE): Page[] {
  const pages: Page[] = [];
  let room = 0;
  for (const { day, rows } of days) {
    const last = pages.at(-1);
    if (last && rows <= room) {
      last.to = day;
      room -= rows;
      continue;
    }
    const parts = Math.ceil(rows / limit);
    for (let part = 0; part < parts; part++) pages.push({ from: day, to: day, parts, part });
    room = limit - rows;
  }
  return pages;
}

/** An embedded ClickHouse holds a whole result in memory, so a large export is asked for in pages. */
@Injectable()
export class RequestPages {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
  ) {}

  async plan(scope: Scope): Promise<ExportPlan> {
    const days = await this.clickHouse.query<Day & { undecided: Key[] }>(
      sql('exports/rows-by-day', { where: scope.where }),
      scope.parameters,
    );
    const undecided = days.flatMap((day) => day.undecided).map(([gate, requestId]) => ({ gate, requestId }));
    const unreported = [];
    for await (const histories of this.ledger.histories(undecided)) {
      for (const { gate, requestId, entries } of histories) {
        if (entries.every(({ source }) => source === 'gatewatch')) unreported.push(`${gate}\n${requestId}`);
      }
    }
    return { pages: pagesOf(days), unreported };
  }
}
