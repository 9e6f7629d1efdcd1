import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Config } from '../config';
import type { Server } from '../start-server';

export interface Endpoint {
  url: string;
  key: string;
}

const FILE = 'running.json';

/**
 * Starts a server that other commands can find. It leaves its address and a key in the data folder,
 * where only someone who could read the data anyway can see them. The key ends with the process.
 */
export async function startFindableServer(config: Config): Promise<Server & Endpoint> {
  // Loaded late, so that a command which only talks to a running server starts quickly.
  const [{ startServer }, { Credentials }] = await Promise.all([
    import('../start-server'),
    import('../access/credentials'),
  ]);
  const server = await startServer(config);
  const key = server.app.get(Credentials).createProcessKey();
  if (!config.embedsAStore) return { ...server, key };

  const file = config.inDataFolder(FILE);
  writeFileSync(file, JSON.stringify({ url: server.url, key }), { mode: 0o600 });
  const close = () => {
    rmSync(file, { force: true });
    return server.close();
  };
  return { ...server, key, close };
}

/** Meaningful only while the folder is locked: a killed server leaves its note behind. */
export function readRunningServer(config: Config): Endpoint | undefined {
  try {
    return JSON.parse(readFileSync(config.inDataFolder(FILE), 'utf8')) as Endpoint;
  } catch {
    return undefined;
  }
}
