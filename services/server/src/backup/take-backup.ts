import type { Writable } from 'node:stream';
import type { EntityManager } from 'typeorm';
import type { Config } from '../config';
import type { Postgres } from '../stores/postgres';
import { migrationsOf } from '../stores/sql-files';
import { FORMAT, type Header, type TableStart, writeBackup } from './backup-file';
import { keysOf } from './signing-key-copy';
import { tablesOf } from './tables';

/** Few, as one row may hold a card of 1 MiB. */
const ROWS_PER_READ = 200;

async function headerOf(manager: EntityManager, config: Config): Promise<Header> {
  const [log] = await manager.query<{ size: number | null }[]>('SELECT max(position) AS size FROM ledger');
  return {
    format: FORMAT,
    migrations: migrationsOf('postgres').map(({ name }) => name),
    entries: log?.size ?? 0,
    sequences: await manager.query(
      `SELECT quote_ident(sequencename) AS name, last_value::text AS value FROM pg_sequences
       WHERE schemaname = current_schema() AND last_value IS NOT NULL`,
    ),
    ...(await keysOf(manager, config)),
  };
}

async function* chunksOf(manager: EntityManager, config: Config): AsyncGenerator<string> {
  yield `${JSON.stringify(await headerOf(manager, config))}\n`;
  for (const table of await tablesOf(manager)) {
    const start: TableStart = { table: table.name, columns: table.columns.map(({ name }) => name) };
    yield `${JSON.stringify(start)}\n`;
    const values = start.columns.map((column) => `${column}::text`).join(', ');
    await manager.query(
      `DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${table.name}`,
    );
    for (;;) {
      const rows = await manager.query<{ line: string }[]>(`FETCH ${ROWS_PER_READ} FROM backup`);
      if (rows.length === 0) break;
      yield rows.map(({ line }) => `${line}\n`).join('');
    }
    await manager.query('CLOSE backup');
  }
}

/** Writes every table as it stood at one moment. */
export function takeBackup(postgres: Postgres, config: Config, target: Writable): Promise<void> {
  return postgres.source.transaction('REPEATABLE READ', async (manager) => {
    await manager.query("SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3");
    const chunks = chunksOf(manager, config);
    // If the target fails, the read under way must end before the transaction does.
    await writeBackup(chunks, target).finally(() => chunks.return(undefined));
  });
}
