import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, existsSync, renameSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { checkBackup } from '../backup/backup-file';
import { CommandError } from '../command-error';
import { Config } from '../config';
import { DataFolderInUse } from '../stores/data-folder';
import { readRunningServer } from './running-server';
import { requireData } from './with-api';
import { withPostgres } from './with-postgres';

async function copyInto(target: Writable, config: Config): Promise<void> {
  const { takeBackup } = await import('../backup/take-backup');
  try {
    await withPostgres(config, (postgres) => takeBackup(postgres, config, target));
  } catch (error) {
    const socket = error instanceof DataFolderInUse && readRunningServer(config)?.backupSocket;
    if (!socket) throw error;
    await pipeline(connect(socket), target).catch(({ code }: NodeJS.ErrnoException) => {
      throw new CommandError(`The backup stopped before its end (${code}), and nothing was kept.`);
    });
  }
}

async function backUp(file: string): Promise<void> {
  const config = new Config(process.env);
  requireData(config);
  if (existsSync(file)) throw new CommandError(`${file} exists already. Name a new file.`);

  // The file takes its name only once it is on disk and has been read back whole.
  const unfinished = `${file}.${randomUUID()}.partial`;
  const target = createWriteStream(unfinished, { flags: 'wx', mode: 0o600, flush: true });
  await once(target, 'open').catch(({ code }: NodeJS.ErrnoException) => {
    throw new CommandError(`Cannot write ${file} (${code}).`);
  });
  try {
    await copyInto(target, config);
    const { entries, verifierKey, signerKey } = await checkBackup(unfinished);
    renameSync(unfinished, file);
    console.log(
      `Backed up ${entries.toLocaleString('en')} ledger entries to ${file}. Keep it secret: it holds cards and keys.`,
    );
    if (verifierKey && !signerKey) {
      throw new CommandError(
        "the backup lacks the log's signing key. Set GATEWATCH_SIGNING_KEY, or run where signing.key is in the data folder.",
      );
    }
  } finally {
    rmSync(unfinished, { force: true });
  }
}

export function addBackupCommand(program: Command): void {
  program
    .command('backup <file>')
    .description('write all data and the signing key to one file')
    .action(backUp);
}
