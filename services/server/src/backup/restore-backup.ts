import type { EntityManager } from 'typeorm';
import { Clock } from '../clock';
import { CommandError } from '../command-error';
import type { Config } from '../config';
import { Ledger } from '../ledger/ledger';
import type { Postgres } from '../stores/postgres';
import { migrationsOf, sql } from '../stores/sql-files';
import { type Header, isRow, readBackup, type TableStart } from './backup-file';
import { restoreKey } from './signing-key-copy';
import { type Table, tablesOf } from './tables';

const CHARACTERS_PER_WRITE = 2 * 2 ** 20;

const otherVersion = () =>
  new CommandError(
    'Another version of Gatewatch took this backup. Restore it with that version, then upgrade.',
  );

/** Only the catalogue's names reach the statement, never the file's. */
function insertInto(tables: Table[], start: TableStart): string {
  const table = tables.find(({ name }) => name === start.table);
  const names = table?.columns.map(({ name }) => name).join();
  if (!table || names !== start.columns.join()) throw otherVersion();
  const values = table.columns.map(({ type }, index) => `(line ->> ${index})::${type}`);
  return `INSERT INTO ${table.name} (${names}) OVERRIDING SYSTEM VALUE
    SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) AS line`;
}

async function loadRows(manager: EntityManager, tables: Table[], file: string): Promise<void> {
  let insert = '';
  let rows = '';
  const flush = async () => {
    if (rows) await manager.query(insert, [`[${rows.slice(1)}]`]);
    rows = '';
  };
  const lines = readBackup(file);
  await lines.next();
  for await (const line of lines) {
    if (isRow(line)) rows += `,${line}`;
    if (!isRow(line) || rows.length > CHARACTERS_PER_WRITE) await flush();
    if (!isRow(line)) insert = insertInto(tables, JSON.parse(line) as TableStart);
  }
  await flush();
}

/** Fills a database whose log is empty, in one transaction. `header` is what `checkBackup` gave. */
export async function restoreBackup(
  postgres: Postgres,
  config: Config,
  file: string,
  header: Header,
): Promise<void> {
  if (
    header.migrations.join() !==
    migrationsOf('postgres')
      .map(({ name }) => name)
      .join()
  )
    throw otherVersion();

  await new Ledger(postgres, new Clock()).transact(async (manager, record) => {
    if ((await manager.query<unknown[]>('SELECT 1 FROM ledger LIMIT 1')).length > 0) {
      throw new CommandError(
        'This install already holds data. Restore into a new GATEWATCH_DATA_DIR, or an empty database at DATABASE_URL.',
      );
    }
    const tables = await tablesOf(manager);
    // Without foreign keys, rows can come in any order. Putting the keys back checks them all.
    const foreignKeys = await manager.query<{ drop: string; add: string }[]>(sql('backup/foreign-keys'));
    for (const { drop } of foreignKeys) await manager.query(drop);
    // The migrations seed some tables.
    for (const { name } of tables) if (name !== 'ledger') await manager.query(`DELETE FROM ${name}`);
    await loadRows(manager, tables, file);
    for (const { add } of foreignKeys) await manager.query(add);
    for (const { name, value } of header.sequences)
      await manager.query('SELECT setval($1, $2)', [name, value]);
    await record({ type: 'backup_restored', actor: 'command line', detail: { entries: header.entries } });
    if (header.signerKey) restoreKey(config, header.signerKey);
  });
  await postgres.query('ANALYZE');
}
