import { CommandError } from '../command-error';
import type { Config } from '../config';
import { Log } from '../log';
import { lockDataFolder } from '../stores/data-folder';
import { isOutage } from '../stores/outage';
import type { Postgres } from '../stores/postgres';

/** Opens Postgres with no server around it. Throws DataFolderInUse if it is embedded in a running one. */
export async function withPostgres(
  config: Config,
  work: (postgres: Postgres) => Promise<void>,
): Promise<void> {
  const unlock = config.env.DATABASE_URL ? undefined : lockDataFolder(config);
  try {
    const { Postgres } = await import('../stores/postgres');
    const postgres = await Postgres.open(config, new Log(config));
    await work(postgres).finally(() => postgres.close());
  } catch (error) {
    if (!isOutage(error)) throw error;
    throw new CommandError(`Stopped before the end, and nothing was kept: ${(error as Error).message}`);
  } finally {
    unlock?.();
  }
}
