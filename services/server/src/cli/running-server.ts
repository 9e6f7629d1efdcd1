import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Config } from '../config';
import type { Server } from '../start-server';

export interface Endpoint {
  url: string;
  key: string;
}

/** `backupSocket` is there when Postgres is embedded. */
type Note = Endpoint & { backupSocket?: string };

const FILE = 'running.json';

/**
 * Starts a server that other commands can find. It leaves its address and a key in the data folder,
 * where only someone who could read the data anyway can see them. The key ends with the process.
 */
export async function startFindableServer(config: Config): Promise<Server & Endpoint> {
  // Loaded late, so that a command which only talks to a running server starts quickly.
  const [{ startServer }, { Credentials }, { offerBackups }] = await Promise.all([
    import('../start-server'),
    import('../access/credentials'),
    import('../backup/offer-backups'),
  ]);
  const server = await startServer(config);
  const key = server.app.get(Credentials).createProcessKey();
  if (!config.embedsAStore) return { ...server, key };

  const file = config.inDataFolder(FILE);
  const backups = await offerBackups(server, config);
  const note: Note = { url: server.url, key, backupSocket: backups?.socket };
  writeFileSync(file, JSON.stringify(note), { mode: 0o600 });
  const close = () => {
    rmSync(file, { force: true });
    backups?.close();
    return server.close();
  };
  return { ...server, key, close };
}

/** Meaningful only while the folder is locked: a killed server leaves its note behind. */
export function readRunningServer(config: Config): Note | undefined {
  try {
    return JSON.parse(readFileSync(config.inDataFolder(FILE), 'utf8')) as Note;
  } catch {
    return undefined;
  }
}
