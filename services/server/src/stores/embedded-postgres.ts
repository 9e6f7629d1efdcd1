import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { CommandError } from '../command-error';
import type { Config } from '../config';
import { installed } from '../install-paths';
import type { Log } from '../log';
import type { PgliteWorkerData } from './pglite-worker';

const SOCKET_NAME = '.s.PGSQL.5432';
const LONGEST_SOCKET_PATH = 103;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;

/** PGlite on a thread. When the thread dies its callers fail at once, and a new one recovers from the write-ahead log. */
export class EmbeddedPostgres {
  readonly socketFolder: string;
  private worker: Worker | undefined;
  private restart: NodeJS.Timeout | undefined;
  private supervised = false;
  private pause = FIRST_PAUSE_MS;

  constructor(
    private readonly config: Config,
    private readonly log: Log,
  ) {
    const fits = Buffer.byteLength(config.inDataFolder(SOCKET_NAME)) <= LONGEST_SOCKET_PATH;
    this.socketFolder = fits ? config.env.GATEWATCH_DATA_DIR : mkdtempSync(path.join(tmpdir(), 'gatewatch-'));
  }

  async start(): Promise<void> {
    await once(this.spawn(), 'message').catch((error: Error) => {
      throw new CommandError(
        `Cannot open ${this.config.inDataFolder('postgres')} (${error.message}). Check that the disk has room and the folder is writable.`,
      );
    });
    this.supervised = true;
  }

  private spawn(): Worker {
    const workerData: PgliteWorkerData = {
      folder: this.config.inDataFolder('postgres'),
      socket: path.join(this.socketFolder, SOCKET_NAME),
    };
    const worker = new Worker(installed('services/server/dist/pglite-worker.js'), {
      workerData,
      execArgv: [],
    });
    let cause: unknown = 'its thread ended';
    worker.once('message', () => (this.pause = FIRST_PAUSE_MS));
    worker.on('error', (error) => (cause = error));
    worker.once('exit', () => {
      this.worker = undefined;
      if (!this.supervised) return;
      this.log.failure('embedded Postgres stopped; starting it again', cause);
      this.restart = setTimeout(() => this.spawn(), this.pause);
      this.pause = Math.min(2 * this.pause, LONGEST_PAUSE_MS);
    });
    return (this.worker = worker);
  }

  async stop(): Promise<void> {
    this.supervised = false;
    clearTimeout(this.restart);
    const { worker } = this;
    if (worker) await new Promise((resolve) => worker.once('exit', resolve).postMessage('stop'));
    if (this.socketFolder !== this.config.env.GATEWATCH_DATA_DIR)
      rmSync(this.socketFolder, { recursive: true, force: true });
  }
}
