import { firstDecisionCurl } from '@gatewatch/core/events/first-decision';
import type { Command } from 'commander';
import { Config } from '../config';
import { Log } from '../log';
import type { Server } from '../start-server';
import { startFindableServer } from './running-server';

/** Under the 30 s after which Kubernetes, and the compose file, kill a process. */
const LONGEST_DRAIN_MS = 25_000;

/** The first signal finishes what is under way. Later ones change nothing: npm passes on one that the terminal also sends. */
export function closeOnSignal(close: () => Promise<void>): void {
  let closing: Promise<void> | undefined;
  const stop = () => {
    // An exit would wait for a store that hangs. A kill loses nothing that was acknowledged.
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), LONGEST_DRAIN_MS);
    closing ??= close().then(() => process.exit(0));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

async function welcome({ app, url }: Server, config: Config): Promise<string[]> {
  const { ADMIN, Credentials } = await import('../access/credentials');
  const credentials = app.get(Credentials);
  const givenKey = config.env.GATEWATCH_ADMIN_KEY;
  if (await credentials.anyExist(givenKey ? undefined : 'key')) {
    return ['Sign in with a key, or make a link: npx gatewatch keys link'];
  }
  // On servers, standard output is a log, and whoever set the key can sign in with it.
  if (givenKey && !config.embedsAStore) return ['Sign in with GATEWATCH_ADMIN_KEY.'];

  const made = givenKey ? undefined : await credentials.createKey(ADMIN, 'gatewatch');
  return [
    ...(made ? [`Admin key (shown once): ${made.key}`] : []),
    `Sign in (works once): ${await credentials.createLink(ADMIN, 'gatewatch')}`,
    `Record a decision:\n  ${firstDecisionCurl(url, made?.key ?? '$GATEWATCH_ADMIN_KEY', new Date().toISOString())}`,
  ];
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server and the dashboard')
    .action(async () => {
      const config = new Config(process.env);
      const server = await startFindableServer(config);
      closeOnSignal(server.close);
      // Node would print the whole error, and a driver's error carries the query's values.
      process.on('uncaughtException', (error) => {
        server.app.get(Log).failure('stopping after an unexpected failure', error);
        process.exit(1);
      });
      const lines = config.runs('api') ? await welcome(server, config) : [];
      server.announceReady();
      console.log([`Gatewatch is ready at ${server.url}`, ...lines].join('\n\n'));
    });
}
