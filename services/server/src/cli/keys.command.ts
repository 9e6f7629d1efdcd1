import type { KeySummary } from '@gatewatch/core/access/keys';
import { ROLES } from '@gatewatch/core/access/roles';
import { type Command, Option } from 'commander';
import { withApi } from './with-api';

interface GrantOptions {
  role: string;
  gate?: string[];
}

const granting = (command: Command, defaultRole: string) =>
  command
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).default(defaultRole))
    .option('--gate <gate...>', 'limit it to these gates');

export function addKeysCommand(program: Command): void {
  const keys = program.command('keys').description('make, list and revoke keys and sign-in links');

  granting(keys.command('create <name>').description('make a key and print it, once'), 'gate').action(
    async (name: string, { role, gate: gates }: GrantOptions) => {
      const { key } = await withApi(
        (api) => api.call<{ key: string }>('POST', '/v1/keys', { name, role, gates }),
        { mayInstall: true },
      );
      console.log(key);
    },
  );

  granting(
    keys.command('link [name]').description('make a sign-in link that works once, within a day'),
    'admin',
  ).action(async (name = 'admin', { role, gate: gates }: GrantOptions) => {
    const { link } = await withApi(
      (api) => api.call<{ link: string }>('POST', '/v1/sign-in-links', { name, role, gates }),
      { mayInstall: true },
    );
    console.log(link);
  });

  keys
    .command('list', { isDefault: true })
    .description('list the keys')
    .action(async () => {
      const listed = await withApi((api) => api.call<{ keys: KeySummary[] }>('GET', '/v1/keys'));
      for (const { id, name, role, gates, revokedAt } of listed.keys.filter(({ kind }) => kind === 'key')) {
        console.log(
          [id, revokedAt ? 'revoked' : 'live', role, gates?.join(',') ?? 'all gates', name].join('\t'),
        );
      }
    });

  keys
    .command('revoke <id>')
    .description('revoke a key and end its sessions')
    .action(async (id: string) => {
      await withApi((api) => api.call('DELETE', `/v1/keys/${encodeURIComponent(id)}`));
      console.log('Revoked.');
    });
}
