// Preloaded into a server. Its Postgres thread counts its syncs in the file `syncs` of the data folder,
// finds the disk full while there is a file `full`, and dies on finding a file `die`.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { setInterval } from 'node:timers';
import { isMainThread } from 'node:worker_threads';

const file = (name) => path.join(process.env.GATEWATCH_DATA_DIR, name);

if (!isMainThread) {
  const { fsyncSync, writeSync } = fs;
  const tally = fs.openSync(file('syncs'), 'a');
  fs.fsyncSync = (descriptor) => {
    fsyncSync(descriptor);
    writeSync(tally, '.');
  };
  fs.writeSync = (...write) => {
    if (fs.existsSync(file('full'))) throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
    return writeSync(...write);
  };
  syncBuiltinESMExports();
  setInterval(() => {
    if (!fs.existsSync(file('die'))) return;
    fs.rmSync(file('die'));
    throw new Error('The thread was told to die');
  }, 20).unref();
}
