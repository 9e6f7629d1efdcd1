import type { Command } from 'commander';
import { checkBackup } from '../backup/backup-file';
import { CommandError } from '../command-error';
import { Config } from '../config';
import { withPrivateApi } from './with-api';
import { withPostgres } from './with-postgres';

async function restore(file: string): Promise<void> {
  const config = new Config(process.env);
  const header = await checkBackup(file);
  const { restoreBackup } = await import('../backup/restore-backup');
  await withPostgres(config, (postgres) => restoreBackup(postgres, config, file, header));
  console.log(`Restored ${header.entries.toLocaleString('en')} ledger entries.`);
  if (header.signerKey && config.env.DATABASE_URL && !config.env.GATEWATCH_SIGNING_KEY) {
    const key = config.inDataFolder('signing.key');
    console.log(
      `The signing key is in ${key}. A process with another data folder needs it in GATEWATCH_SIGNING_KEY.`,
    );
  } else if (header.verifierKey && !header.signerKey) {
    console.log("The backup lacks the log's signing key. Set GATEWATCH_SIGNING_KEY to it.");
  }

  // A ClickHouse that outlived the old Postgres may know reviewers by numbers that the backup does not.
  await withPrivateApi(config, (api) => api.call('POST', '/v1/rebuild')).catch((error: Error) => {
    throw new CommandError(
      `the data is restored, but not yet counted. Run "gatewatch rebuild". ${error.message}`,
    );
  });
  console.log('Every number is derived again.');
}

export function addRestoreCommand(program: Command): void {
  program.command('restore <file>').description('fill an empty install from a backup').action(restore);
}
