import { existsSync } from 'node:fs';
import { CommandError } from '../command-error';
import { Config } from '../config';
import { DataFolderInUse, lockDataFolder } from '../stores/data-folder';
import { Api } from './api';
import { type Endpoint, readRunningServer, startFindableServer } from './running-server';

function runningEndpoint(config: Config): Endpoint | undefined {
  const { GATEWATCH_URL: url, GATEWATCH_KEY: key } = process.env;
  if (url) {
    if (!key)
      throw new CommandError('GATEWATCH_URL is set, so GATEWATCH_KEY must hold a key for that server.');
    return { url, key };
  }
  if (!config.embedsAStore) return undefined;
  try {
    lockDataFolder(config)();
    return undefined;
  } catch (error) {
    const endpoint = error instanceof DataFolderInUse && readRunningServer(config);
    if (!endpoint) throw error;
    return endpoint;
  }
}

/** A mistyped folder would otherwise become a new install, whose empty log verifies and exports without a fault. */
export function requireData(config: Config): void {
  if (config.env.DATABASE_URL || existsSync(config.inDataFolder('postgres'))) return;
  throw new CommandError(
    `${config.env.GATEWATCH_DATA_DIR} holds no data. Set GATEWATCH_DATA_DIR or DATABASE_URL.`,
  );
}

/**
 * Gives a command a server to talk to: the one at GATEWATCH_URL, else the one running on the data
 * folder, else a private one that lasts as long as the command. So each command has one code path.
 * Only a command that `mayInstall` starts on a folder with no data.
 */
export async function withApi<Result>(
  work: (api: Api) => Promise<Result>,
  { mayInstall = false } = {},
): Promise<Result> {
  const config = new Config(process.env);
  if (!mayInstall && !process.env.GATEWATCH_URL) requireData(config);
  const running = runningEndpoint(config);
  return running ? work(new Api(running)) : withPrivateApi(config, work);
}

export async function withPrivateApi<Result>(
  config: Config,
  work: (api: Api) => Promise<Result>,
): Promise<Result> {
  const { GATEWATCH_PUBLIC_URL = `http://127.0.0.1:${config.env.PORT}` } = config.env;
  const server = await startFindableServer(
    new Config({ ...process.env, HOST: '127.0.0.1', PORT: '0', ROLES: undefined, GATEWATCH_PUBLIC_URL }),
  );
  try {
    return await work(new Api(server));
  } finally {
    await server.close();
  }
}
