import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { CommandError } from '../command-error';
import { Config } from '../config';
import { installed } from '../install-paths';
import { lockDataFolder } from '../stores/data-folder';
import { Api } from './api';
import { startFindableServer } from './running-server';
import { closeOnSignal } from './serve.command';

const MARKER = 'SIMULATED';
const INBOX_GATE = 'try-it';
const CANARIES = `/v1/gates/${INBOX_GATE}/canaries`;
const EXAMPLE_GATE = 'services/sdk/dist/example-gate.js';

/** Embedded stores in a folder beside the real one, emptied so that the data ends today. No other folder is ever emptied. */
function demoConfig(): Config {
  const GATEWATCH_DATA_DIR = `${new Config(process.env).env.GATEWATCH_DATA_DIR}-demo`;
  const unset = {
    DATABASE_URL: undefined,
    CLICKHOUSE_URL: undefined,
    ROLES: undefined,
    GATEWATCH_SIGNING_KEY: undefined,
  };
  const config = new Config({ ...process.env, ...unset, GATEWATCH_DATA_DIR });
  const unlock = lockDataFolder(config);
  try {
    const contents = readdirSync(GATEWATCH_DATA_DIR).filter((name) => name !== 'lock');
    if (contents.length > 0 && !existsSync(config.inDataFolder(MARKER))) {
      throw new CommandError(
        `${GATEWATCH_DATA_DIR} holds something other than a demo. Move it, or set GATEWATCH_DATA_DIR.`,
      );
    }
    for (const name of contents.filter((other) => other !== MARKER))
      rmSync(config.inDataFolder(name), { recursive: true });
    writeFileSync(
      config.inDataFolder(MARKER),
      'Simulated data. "gatewatch demo" empties this folder each time it starts.\n',
    );
    return config;
  } finally {
    unlock();
  }
}

async function finished(child: ChildProcess, what: string): Promise<void> {
  child.stdout?.resume();
  const [code] = (await once(child, 'exit')) as [number | null];
  if (code !== 0) throw new CommandError(`The demo could not ${what}.`);
}

async function addressOf(inbox: ChildProcess): Promise<string> {
  for await (const line of createInterface(inbox.stdout as NodeJS.ReadableStream)) {
    const url = /ready at (\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  throw new CommandError('The demo could not start its example gate.');
}

/** A visitor will not wait for the scheduler, so one canary is kept due for them. */
function keepCanaryDue(api: Api): NodeJS.Timeout {
  const plant = () => api.call('POST', `${CANARIES}/plant`, { reviewer: 'visitor' }).catch(() => undefined);
  void plant();
  return setInterval(() => void plant(), 20_000);
}

async function runDemo(): Promise<void> {
  const config = demoConfig();
  console.log('Simulating a few months of approvals…');
  const server = await startFindableServer(config);
  const api = new Api(server);
  const children: ChildProcess[] = [];
  const start = (script: string, env: Record<string, string>, ...args: string[]) => {
    const options = { env: { ...process.env, GATEWATCH_URL: server.url, ...env } };
    children.unshift(
      spawn(process.execPath, [installed(script), ...args], {
        ...options,
        stdio: ['ignore', 'pipe', 'inherit'],
      }),
    );
    return children[0] as ChildProcess;
  };
  const close = () => {
    for (const child of children) child.kill();
    return server.close();
  };
  closeOnSignal(close);

  try {
    await finished(
      start('seeds/dist/seed-demo.js', { GATEWATCH_KEY: server.key }),
      'post its simulated data',
    );
    const { key } = await api.call<{ key: string }>('POST', '/v1/keys', {
      name: 'example gate',
      role: 'gate',
      gates: [INBOX_GATE],
    });
    const dashboard = `${server.url}/canaries/?gate=${INBOX_GATE}`;
    const inboxEnv = {
      GATEWATCH_KEY: key,
      GATE: INBOX_GATE,
      PORT: '0',
      SPOOL_DIR: config.inDataFolder('inbox'),
      DASHBOARD_URL: dashboard,
    };
    await finished(start(EXAMPLE_GATE, inboxEnv, 'drill'), 'pass the drill');
    await api.call('POST', `${CANARIES}/arm`);
    await server.caughtUp();
    keepCanaryDue(api).unref();
    const inbox = await addressOf(start(EXAMPLE_GATE, inboxEnv));
    const { link } = await api.call<{ link: string }>('POST', '/v1/sign-in-links', {
      name: 'admin',
      role: 'admin',
    });
    server.announceReady();
    console.log(
      [
        `The demo, whose data is all simulated, is ready at ${server.url}`,
        `Open the dashboard (works once): ${link}`,
        `Review some cards yourself: ${inbox}`,
        `Admin key, until the demo stops: ${server.key}`,
      ].join('\n\n'),
    );
  } catch (error) {
    await close();
    throw error;
  }
}

export function addDemoCommand(program: Command): void {
  program.command('demo').description('run on simulated data, in a folder of its own').action(runDemo);
}
