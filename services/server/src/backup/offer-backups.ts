import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import type { Config } from '../config';
import { Log } from '../log';
import type { Server } from '../start-server';
import { Postgres } from '../stores/postgres';
import { takeBackup } from './take-backup';

/** A reader that stalls would keep embedded Postgres's one connection from everyone else. */
const STALL_MS = 30_000;

/**
 * Only this process can read embedded Postgres, so it writes a backup to whoever connects to a socket
 * beside it. A backup holds the signing key, which is why no HTTP route gives one.
 */
export async function offerBackups(
  { app }: Server,
  config: Config,
): Promise<{ socket: string; close(): void } | undefined> {
  const postgres = app.get(Postgres);
  if (!postgres.socketFolder) return undefined;
  const socket = path.join(postgres.socketFolder, 'backup.sock');
  const listener = createServer((reader) => {
    reader.setTimeout(STALL_MS, () => reader.destroy()).on('error', () => reader.destroy());
    takeBackup(postgres, config, reader).catch((error: unknown) => {
      reader.destroy();
      app.get(Log).failure('a backup failed', error);
    });
  });
  rmSync(socket, { force: true });
  await once(listener.listen(socket), 'listening');
  chmodSync(socket, 0o600);
  return { socket, close: () => void listener.close() };
}
