// Runs Postgres (PGlite) on a thread of its own, behind a socket.
import { existsSync, fsyncSync, renameSync, rmSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';

export interface PgliteWorkerData {
  folder: string;
  socket: string;
}

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PGlite's own file system accepts an fsync and does nothing. This one passes it to the disk. */
class SyncingFS extends NodeFS {
  override async init(...options: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...options);
    const passSyncsOn = (module: unknown) => {
      (module as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [passSyncsOn, ...(emscriptenOpts.preRun ?? [])] } };
  }
}

const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'shared_buffers=96MB', 'work_mem=16MB', 'jit=off'];

function optionsFor(folder: string): PGliteOptions {
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F');
  return {
    fs: new SyncingFS(folder),
    startParams: [...defaults, ...SETTINGS.flatMap((setting) => ['-c', setting])],
  };
}

/** How PGlite's main loop is left after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

/** PGlite swallows a PANIC, as on a full disk, and carries on in a broken state. Only a new start is safe. */
function endThreadOnCrash({ Module: postgres }: PGlite): void {
  const step = postgres._PostgresMainLoopOnce;
  postgres._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status === SQL_ERROR_STATUS) throw error;
      process.exit(1);
    }
  };
}

const { folder, socket } = workerData as PgliteWorkerData;

// The folder takes its name only once it is whole, so a kill during the first start leaves nothing to repair.
if (!existsSync(folder)) {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(optionsFor(unfinished))).close();
  renameSync(unfinished, folder);
}

const db = await PGlite.create(optionsFor(folder));

endThreadOnCrash(db);
rmSync(socket, { force: true });
// The second connection is for the moment in which the pool replaces its only one.
const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 2 });
await server.start();

parentPort?.once('message', () => {
  void server
    .stop()
    .then(() => db.close())
    .then(() => process.exit());
});
parentPort?.postMessage('ready');
