import { Injectable } from '@nestjs/common';
import { ClickHouse, type Parameters } from './clickhouse';

@Injectable()
export class ClickHouseWriter {
  constructor(private readonly clickHouse: ClickHouse) {}

  /** Resolves once the rows are on disk. A column that a row leaves out takes its default. */
  async insert(table: string, values: object[]): Promise<void> {
    if (values.length === 0) return;
    const { writer } = await this.clickHouse.connect();
    await writer.insert({ table, values, format: 'JSONEachRow' });
  }

  async command(query: string, parameters: Parameters = {}): Promise<void> {
    const { writer } = await this.clickHouse.connect();
    await writer.command({ query, query_params: parameters });
  }
}
