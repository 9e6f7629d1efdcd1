import type { Command } from 'commander';
import { withApi } from './with-api';

export function addRebuildCommand(program: Command): void {
  program
    .command('rebuild')
    .description('derive every number again from the ledger')
    .action(async () => {
      const { position } = await withApi((api) => api.call<{ position: number }>('POST', '/v1/rebuild'));
      console.log(`Rebuilt from ${position.toLocaleString('en')} ledger entries.`);
    });
}
