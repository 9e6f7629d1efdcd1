import { sha256Hex } from '@gatewatch/core/log/hashing';
import { Injectable } from '@nestjs/common';
import { ClickHouse, type Parameters } from './clickhouse';
import { Postgres } from './postgres';

/** Writes only while this process still holds its locks: when Postgres restarts, another may take them. */
@Injectable()
export class ClickHouseWriter {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly postgres: Postgres,
  ) {}

  /** Resolves once the rows are on disk. A column that a row leaves out takes its default. */
  async insert(table: string, values: object[]): Promise<void> {
    if (values.length === 0) return;
    const { writer } = await this.clickHouse.connect();
    await this.postgres.confirmLocks();
    await writer.insert({ table, values, format: 'JSONEachRow' });
  }

  async command(query: string, parameters: Parameters = {}): Promise<void> {
    const { writer } = await this.clickHouse.connect();
    await this.postgres.confirmLocks();
    // A server goes on with the command of a process that was killed. Under the same id it refuses to run a repeat beside it.
    const query_id = sha256Hex(JSON.stringify([this.clickHouse.address, query, parameters]));
    await writer.command({ query, query_params: parameters, query_id });
  }
}
