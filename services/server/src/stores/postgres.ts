import pg from 'pg';
import { DataSource, type EntityManager, getMetadataArgsStorage } from 'typeorm';
import { CommandError } from '../command-error';
import type { Config } from '../config';
import type { Log } from '../log';
import { type EmbeddedPostgres, startEmbeddedPostgres } from './embedded-postgres';
import { migrationsOf } from './sql-files';

// Positions and counts stay far below 2^53.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

async function migrate(manager: EntityManager): Promise<void> {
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

/**
 * Postgres, embedded or on a server. Embedded, there is one connection: inside a transaction use only
 * its manager, or the call will wait for itself.
 */
export class Postgres {
  private readonly jobs = new Map<string, Promise<unknown>>();
  /** Set once the server is stopping. Long jobs check it between steps. */
  stopping = false;

  private constructor(
    readonly source: DataSource,
    private readonly embedded: EmbeddedPostgres | undefined,
  ) {}

  static async open(config: Config, log: Log): Promise<Postgres> {
    const url = config.env.DATABASE_URL;
    const embedded = url ? undefined : await startEmbeddedPostgres(config);
    const source = new DataSource({
      type: 'postgres',
      driver: pg,
      entities: getMetadataArgsStorage().tables.map(({ target }) => target),
      installExtensions: false,
      poolErrorHandler: (error) => log.failure('a Postgres connection failed', error),
      ...(embedded
        ? { host: embedded.socketFolder, port: 5432, username: 'postgres', database: 'postgres', poolSize: 1 }
        : { url, poolSize: 20, connectTimeoutMS: 10_000 }),
      extra: embedded ? { idleTimeoutMillis: 0, ssl: false } : { options: '-c jit=off', keepAlive: true },
    });
    const postgres = new Postgres(source, embedded);
    try {
      await source.initialize().catch((error: NodeJS.ErrnoException) => {
        throw new CommandError(
          `Cannot connect to Postgres (${error.message || error.code}). Check DATABASE_URL.`,
        );
      });
      await source.transaction(migrate);
      return postgres;
    } catch (error) {
      await postgres.close();
      throw error;
    }
  }

  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  get manager(): EntityManager {
    return this.source.manager;
  }

  query<Row = unknown>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.source.query<Row[]>(text, parameters);
  }

  /** Runs a job while no process runs another of the same name, waiting for its turn. */
  exclusively<Result>(name: string, job: () => Promise<Result>): Promise<Result> {
    return this.queue(name, () => this.holdingLock(name, 'pg_advisory_lock', job) as Promise<Result>);
  }

  /** Runs a scheduled job, unless this or another process is already running it. */
  async unlessRunning(name: string, job: () => Promise<unknown>): Promise<void> {
    if (this.stopping || this.jobs.has(name)) return;
    await this.queue(name, () => this.holdingLock(name, 'pg_try_advisory_lock', job));
  }

  private queue<Result>(name: string, job: () => Promise<Result>): Promise<Result> {
    const result = (this.jobs.get(name) ?? Promise.resolve()).then(job);
    const settled = Promise.allSettled([result]).then(
      () => this.jobs.get(name) === settled && this.jobs.delete(name),
    ) as Promise<unknown>;
    this.jobs.set(name, settled);
    return result;
  }

  private async holdingLock<Result>(
    name: string,
    lock: string,
    job: () => Promise<Result>,
  ): Promise<Result | undefined> {
    // The data folder's lock already keeps other processes out, and the one connection cannot be spared.
    if (this.embedded) return job();
    const key = [`gatewatch:${name}`];
    const runner = this.source.createQueryRunner();
    try {
      const [row] = (await runner.query(`SELECT ${lock}(hashtext($1)) AS held`, key)) as {
        held: boolean | '';
      }[];
      if (row?.held === false) return undefined;
      try {
        return await job();
      } finally {
        await runner.query('SELECT pg_advisory_unlock(hashtext($1))', key);
      }
    } finally {
      await runner.release();
    }
  }

  async finishJobs(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.jobs.values());
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
    await this.embedded?.stop();
  }
}
