import type { EntityManager } from 'typeorm';
import { CommandError } from '../command-error';
import { migrationsOf } from './sql-files';

export async function migrate(manager: EntityManager): Promise<void> {
  await manager.query("SELECT pg_advisory_xact_lock(hashtext('gatewatch:migrations'))");
  await manager.query('CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)');
  const applied = (await manager.query<{ name: string }[]>('SELECT name FROM migrations')).map(
    ({ name }) => name,
  );
  const migrations = migrationsOf('postgres');
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown)
    throw new CommandError(
      `A newer Gatewatch wrote this database (migration ${unknown}). Upgrade to open it.`,
    );
  for (const { name, text } of migrations.filter((migration) => !applied.includes(migration.name))) {
    await manager.query(text);
    await manager.query('INSERT INTO migrations VALUES ($1)', [name]);
  }
}
