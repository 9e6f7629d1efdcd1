import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Config } from '../config';
import { installed } from '../install-paths';
import type { PgliteWorkerData } from './pglite-worker';

const SOCKET_NAME = '.s.PGSQL.5432';
const LONGEST_SOCKET_PATH = 103;

export interface EmbeddedPostgres {
  socketFolder: string;
  stop(): Promise<void>;
}

export async function startEmbeddedPostgres(config: Config): Promise<EmbeddedPostgres> {
  const fits = Buffer.byteLength(config.inDataFolder(SOCKET_NAME)) <= LONGEST_SOCKET_PATH;
  const socketFolder = fits ? config.env.GATEWATCH_DATA_DIR : mkdtempSync(path.join(tmpdir(), 'gatewatch-'));
  const workerData: PgliteWorkerData = {
    folder: config.inDataFolder('postgres'),
    socket: path.join(socketFolder, SOCKET_NAME),
  };
  const worker = new Worker(installed('services/server/dist/pglite-worker.js'), { workerData, execArgv: [] });
  await once(worker, 'message');
  return {
    socketFolder,
    async stop() {
      worker.postMessage('stop');
      await once(worker, 'exit');
      if (!fits) rmSync(socketFolder, { recursive: true, force: true });
    },
  };
}
