import pg from 'pg';
import { DataSource, type EntityManager, getMetadataArgsStorage, type QueryRunner } from 'typeorm';
import { CommandError } from '../command-error';
import type { Config } from '../config';
import type { Log } from '../log';
import { EmbeddedPostgres } from './embedded-postgres';
import { migrate } from './postgres-migrations';
import { within } from './within';

const DISK_FULL = '53100';
const FULL_FOR_MS = 10_000;
const PROMPT_MS = 5000;

// Positions and counts stay far below 2^53.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

/**
 * Postgres, embedded or on a server. Embedded, there is one connection: inside a transaction use only
 * its manager, or the call will wait for itself.
 */
export class Postgres {
  private readonly jobs = new Map<string, Promise<unknown>>();
  private readonly locks = new Set<QueryRunner>();
  private diskFullAt = -Infinity;
  /** Set once the server is stopping. Long jobs check it between steps. */
  stopping = false;

  private constructor(
    readonly source: DataSource,
    private readonly embedded: EmbeddedPostgres | undefined,
  ) {}

  static async open(config: Config, log: Log): Promise<Postgres> {
    const url = config.env.DATABASE_URL;
    const embedded = url ? undefined : new EmbeddedPostgres(config, log);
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
      await embedded?.start();
      await source.initialize().catch((error: NodeJS.ErrnoException) => {
        throw new CommandError(
          `Cannot connect to Postgres (${error.message || error.code}). Check DATABASE_URL.`,
        );
      });
      await source.transaction(migrate).catch((error: Error) => {
        throw error instanceof CommandError
          ? error
          : new CommandError(`Cannot set up the tables in Postgres (${error.message}).`);
      });
      source.subscribers.push({
        afterQuery: ({ error }) => {
          if ((error as { code?: string } | undefined)?.code === DISK_FULL)
            postgres.diskFullAt = performance.now();
        },
      });
      return postgres;
    } catch (error) {
      await postgres.close();
      throw error;
    }
  }

  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  /** Where embedded Postgres listens. Only the owner of the data folder can reach it. */
  get socketFolder(): string | undefined {
    return this.embedded?.socketFolder;
  }

  get manager(): EntityManager {
    return this.source.manager;
  }

  query<Row = unknown>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.source.query<Row[]>(text, parameters);
  }

  /** Why nothing can be stored just now, if there is a reason. */
  async trouble(): Promise<string | undefined> {
    // A full disk still answers reads, so only a failed write shows it.
    if (performance.now() - this.diskFullAt < FULL_FOR_MS) return "Postgres's disk is full.";
    return within(
      PROMPT_MS,
      this.query<{ transaction_read_only: string }>('SHOW transaction_read_only'),
    ).then(
      ([row]) => (row?.transaction_read_only === 'on' ? 'Postgres is read-only.' : undefined),
      () => 'Postgres cannot be reached.',
    );
  }

  /** Rejects if a lock that a job of this process took has gone with its connection. */
  async confirmLocks(): Promise<void> {
    for (const runner of this.locks) await runner.query('SELECT 1');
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
      this.locks.add(runner);
      try {
        return await job();
      } finally {
        this.locks.delete(runner);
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
