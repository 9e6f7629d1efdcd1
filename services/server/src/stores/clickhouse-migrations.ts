import type { ClickHouseClient } from '@clickhouse/client';
import { migrationsOf } from './sql-files';

/**
 * A Replicated database copies the definitions of its tables, and their rows only if each table's engine
 * is a replicated one too. Such an engine drops an insert that equals a recent one, but the rollup may
 * rightly write again what it has deleted.
 */
export const replicated = (statement: string): string =>
  statement
    .replace(/ENGINE = (\w*MergeTree)/, 'ENGINE = Replicated$1')
    .replace(/^SETTINGS /m, 'SETTINGS replicated_deduplication_window = 0, ');

/** Each statement is safe to repeat, as ClickHouse cannot undo a migration that stops halfway. */
export async function migrate(client: Pick<ClickHouseClient, 'query' | 'command' | 'insert'>): Promise<void> {
  const read = async (query: string) =>
    (await (await client.query({ query, format: 'JSONEachRow' })).json<{ name: string }>()).map(
      ({ name }) => name,
    );
  const [engine] = await read(
    'SELECT engine AS name FROM system.databases AS d WHERE d.name = currentDatabase()',
  );
  const run = (statement: string) =>
    client.command({ query: engine === 'Replicated' ? replicated(statement) : statement });

  await run('CREATE TABLE IF NOT EXISTS migrations (name String) ENGINE = MergeTree ORDER BY name');
  const applied = await read('SELECT name FROM migrations');
  for (const { name, text } of migrationsOf('clickhouse')) {
    if (applied.includes(name)) continue;
    for (const statement of text.split(/;\s*$/m)) if (statement.trim()) await run(statement);
    await client.insert({ table: 'migrations', values: [{ name }], format: 'JSONEachRow' });
  }
}
