import { type Principal, reaches } from '@gatewatch/core/access/roles';
import {
  consistencyQuerySchema,
  entriesQuerySchema,
  type EntryPage,
  hexToBase64,
  inclusionQuerySchema,
} from '@gatewatch/core/audit/log-entry';
import { consistencyRanges, inclusionRanges, type Range } from '@gatewatch/core/log/proofs';
import { Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Problem } from '../http/problem';
import { Caller, Needs } from '../http/route-rule';
import { LedgerReader } from '../ledger/ledger-reader';
import { Postgres } from '../stores/postgres';
import { Checkpoints } from './checkpoints';
import { logEntryOf, rowsAfter } from './log-rows';
import { SigningKey } from './signing-key';
import { UndecidedCanaries } from './undecided-canaries';

@Controller('v1/log')
export class LogController {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: LedgerReader,
    private readonly signingKey: SigningKey,
    private readonly checkpoints: Checkpoints,
    private readonly canaries: UndecidedCanaries,
  ) {}

  @Get()
  @Needs('read')
  async head(): Promise<{ key: string; checkpoint: string; size: number }> {
    const { verifierKey, note, size } = await this.checkpoints.sign();
    return { key: verifierKey, checkpoint: note, size };
  }

  @Get('key')
  @Needs('read')
  async key(): Promise<string> {
    return `${(await this.signingKey.get()).verifierKey}\n`;
  }

  @Post('key')
  @HttpCode(200)
  @Needs('administer')
  async adoptKey(@Caller() caller: Principal): Promise<{ key: string }> {
    return { key: await this.signingKey.adopt(caller.name, true) };
  }

  @Get('checkpoint')
  @Needs('read')
  checkpoint(): Promise<string> {
    return this.checkpoints.current();
  }

  @Get('entries')
  @Needs('read')
  async entries(
    @Query({ schema: entriesQuerySchema }) { start, count }: z.infer<typeof entriesQuerySchema>,
    @Caller() caller: Principal,
  ): Promise<EntryPage> {
    const size = await this.ledger.size();
    const rows = await rowsAfter(this.postgres.manager, start, Math.min(size, start + count));
    // A lead may also be a reviewer. Auditors and admins get the whole log, so that they can check all of it.
    const revealing = caller.role === 'lead' ? await this.canaries.revealingAmong(rows) : undefined;
    const next = rows.at(-1)?.position ?? start + count;
    const page: EntryPage = { entries: [], sealed: [], next: next < size ? next : null };
    for (const row of rows) {
      const theirs = row.gate === null ? caller.gates === null : reaches(caller, row.gate);
      if (theirs && !revealing?.has(row.position)) page.entries.push(logEntryOf(row));
      else page.sealed.push({ index: row.position - 1, hash: row.hash });
    }
    return page;
  }

  @Get('proofs/inclusion')
  @Needs('read')
  async inclusion(@Query({ schema: inclusionQuerySchema }) query: z.infer<typeof inclusionQuerySchema>) {
    const { index } = query;
    const size = await this.treeSize('size', query.size);
    if (index >= size) throw Problem.ofField('index', `must be below the size, ${size}`);
    return { index, size, hashes: await this.hashes(inclusionRanges(index, size)) };
  }

  @Get('proofs/consistency')
  @Needs('read')
  async consistency(
    @Query({ schema: consistencyQuerySchema }) query: z.infer<typeof consistencyQuerySchema>,
  ) {
    const { from } = query;
    const to = await this.treeSize('to', query.to);
    if (from > to) throw Problem.ofField('from', `must not be above "to", ${to}`);
    return { from, to, hashes: from === 0 ? [] : await this.hashes(consistencyRanges(from, to)) };
  }

  private async treeSize(field: string, asked: number | undefined): Promise<number> {
    const size = await this.ledger.size();
    if (asked !== undefined && asked > size)
      throw Problem.ofField(field, `is past the end of the log, which is at ${size}`);
    return asked ?? size;
  }

  private async hashes(ranges: Range[]): Promise<string[]> {
    return (await this.checkpoints.hashesOf([ranges])).flat().map(hexToBase64);
  }
}
