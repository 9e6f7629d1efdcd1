import { closeSync, mkdirSync, openSync } from 'node:fs';
import { tryLock } from 'fs-native-extensions';
import { CommandError } from '../command-error';
import type { Config } from '../config';

export class DataFolderInUse extends CommandError {}

/** Takes the data folder for this process. The system releases it however the process ends. */
export function lockDataFolder(config: Config): () => void {
  const folder = config.env.GATEWATCH_DATA_DIR;
  let lockFile: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lockFile = openSync(config.inDataFolder('lock'), 'a');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new CommandError(
      `Cannot write to the data folder ${folder} (${code}). Set GATEWATCH_DATA_DIR to a writable one.`,
    );
  }
  if (!tryLock(lockFile)) {
    closeSync(lockFile);
    throw new DataFolderInUse(
      `The data folder ${folder} is in use by another Gatewatch process. Stop that one, or set GATEWATCH_DATA_DIR to another folder.`,
    );
  }
  return () => closeSync(lockFile);
}
