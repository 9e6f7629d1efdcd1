import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Signer } from '@gatewatch/core/log/signed-note';
import type { EntityManager } from 'typeorm';
import { operationsOf } from '../audit/log-rows';
import { CommandError } from '../command-error';
import type { Config } from '../config';
import type { Header } from './backup-file';

const FILE = 'signing.key';

function heldKey(config: Config): string | undefined {
  const file = config.inDataFolder(FILE);
  return (
    config.env.GATEWATCH_SIGNING_KEY ?? (existsSync(file) ? readFileSync(file, 'utf8') : undefined)
  )?.trim();
}

/** The key that the log names, with its secret half if that is at hand. */
export async function keysOf(
  manager: EntityManager,
  config: Config,
): Promise<Pick<Header, 'verifierKey' | 'signerKey'>> {
  const verifierKey = (await operationsOf(manager, ['log_key_adopted'])).at(-1)?.detail.key as
    string | undefined;
  const signer = Signer.parse(heldKey(config) ?? '');
  return { verifierKey, signerKey: signer?.verifierKey === verifierKey ? signer?.signerKey : undefined };
}

/** Never replaces another key: it may be the only copy. */
export function restoreKey(config: Config, signerKey: string): void {
  const held = heldKey(config);
  if (held === signerKey) return;
  const file = config.inDataFolder(FILE);
  if (held !== undefined) {
    const place = config.env.GATEWATCH_SIGNING_KEY ? 'GATEWATCH_SIGNING_KEY' : file;
    throw new CommandError(`${place} holds another signing key than the backup's. Take it away first.`);
  }
  try {
    mkdirSync(config.env.GATEWATCH_DATA_DIR, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${signerKey}\n`, { mode: 0o600, flag: 'wx', flush: true });
  } catch (error) {
    throw new CommandError(
      `Cannot write ${file} (${(error as NodeJS.ErrnoException).code}). Set GATEWATCH_DATA_DIR to a writable folder.`,
    );
  }
}
