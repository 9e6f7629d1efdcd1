import {
  type ClickHouseClient,
  type ClickHouseClientConfigOptions,
  ClickHouseLogLevel,
  createClient,
} from '@clickhouse/client';
import type { Config } from '../config';
import { migrate } from './clickhouse-migrations';
import type { Postgres } from './postgres';
import { within } from './within';

export type Parameters = Record<string, unknown>;

const PROMPT_MS = 3000;

interface Clients {
  reader: ClickHouseClient;
  writer: ClickHouseClient;
}

async function openClient(config: Config): Promise<ClickHouseClient> {
  const log = { level: ClickHouseLogLevel.OFF };
  const url = config.env.CLICKHOUSE_URL;
  if (url) {
    const clickhouse_settings = {
      output_format_json_quote_64bit_integers: 0,
      // The rollup reads what it has just written, on whichever replica answers. That takes
      // writes to a majority, one after another. Tables that are not replicated ignore all four.
      select_sequential_consistency: '1',
      insert_quorum: 'auto',
      insert_quorum_parallel: 0,
      alter_sync: '2',
      async_insert: 0,
    } as const;
    return createClient({ url, log, clickhouse_settings, request_timeout: 120_000 });
  }
  // No clickhouse_settings here or on any call: chdb would keep them on the connection.
  const { createChdbConnection } = await import('chdb/connection');
  const connection: unknown = createChdbConnection({ path: config.inDataFolder('clickhouse') });
  return createClient({ log, connection: connection as ClickHouseClientConfigOptions['connection'] });
}

/** ClickHouse, embedded or on a server. It connects on first use, and again after a failure. */
export class ClickHouse {
  private clients: Promise<Clients> | undefined;

  constructor(
    private readonly config: Config,
    private readonly postgres: Postgres,
  ) {}

  /** Tells this database from others. It holds no password. */
  get address(): string {
    const { host, pathname } = new URL(this.config.env.CLICKHOUSE_URL ?? 'file:');
    return host + pathname;
  }

  /** Gives up on a server that is slow to answer a trivial question. An embedded one may merely be busy. */
  promptly<Result>(work: Promise<Result>): Promise<Result> {
    return this.config.env.CLICKHOUSE_URL ? within(PROMPT_MS, work) : work;
  }

  /** An embedded one is not asked: the question would queue behind every read, and it ends only with this process. */
  async answers(): Promise<boolean> {
    if (!this.config.env.CLICKHOUSE_URL) return true;
    return this.promptly(this.query('SELECT 1 FROM rollup_state LIMIT 1')).then(
      () => true,
      () => false,
    );
  }

  connect(): Promise<Clients> {
    this.clients ??= this.open().catch((error: unknown) => {
      this.clients = undefined;
      throw error;
    });
    return this.clients;
  }

  private async open(): Promise<Clients> {
    const writer = await openClient(this.config);
    try {
      await this.postgres.exclusively('clickhouse-migrations', () => migrate(writer));
      // An embedded connection runs one query at a time, so reads get one of their own.
      return { writer, reader: await openClient(this.config) };
    } catch (error) {
      await writer.close();
      throw error;
    }
  }

  async query<Row>(query: string, parameters: Parameters = {}): Promise<Row[]> {
    const { reader } = await this.connect();
    try {
      return await (
        await reader.query({ query, query_params: parameters, format: 'JSONEachRow' })
      ).json<Row>();
    } catch (error) {
      // The server has lost its tables. Connecting again creates them, and the rollup refills them.
      if (this.config.env.CLICKHOUSE_URL && (error as { type?: string }).type === 'UNKNOWN_TABLE')
        await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const closing = this.clients;
    this.clients = undefined;
    const clients = await closing?.catch(() => undefined);
    await Promise.all([clients?.reader.close(), clients?.writer.close()]);
  }
}
