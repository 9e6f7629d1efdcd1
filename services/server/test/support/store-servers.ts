import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { installed } from '../../src/install-paths';
import { eventually } from './eventually';

const DEBIAN = '/usr/lib/postgresql';
const version = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().at(-1) : undefined;
const binary = (name) => path.join(DEBIAN, version ?? '', 'bin', name);

export const hasOwnPostgres = existsSync(binary('initdb'));

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as { port: number };
  await once(listener.close(), 'close');
  return port;
}

async function end(child, signal) {
  if (child.exitCode !== null || child.signalCode) return;
  child.kill(signal);
  await once(child, 'exit');
}

/** Stands in for a ClickHouse server, in a process that can be killed and started again at the same address. */
export async function startClickHouseFront() {
  const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-front-'));
  const port = await freePort();
  let child;
  const front = {
    url: `http://gatewatch:clickhouse-password@127.0.0.1:${port}`,
    async start() {
      const script = installed('services/server/test/support/clickhouse-front.mjs');
      child = spawn(process.execPath, [script, folder, String(port)], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      await once(child.stdout, 'data');
    },
    async query(body) {
      const response = await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body });
      return (await response.text()).trim();
    },
    kill: () => end(child, 'SIGKILL'),
    signal: (name) => child.kill(name),
    async remove() {
      await front.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await front.start();
  return front;
}

/** A server of Debian's Postgres that belongs to the calling test alone, which may therefore kill it. */
export async function startOwnPostgres() {
  const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-postgres-'));
  const port = await freePort();
  // Postgres refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const owner = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, stdio: 'ignore' } as const;
  execFileSync(
    binary('initdb'),
    ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );

  let child;
  const postgres = {
    url: `postgres://postgres:postgres-password@127.0.0.1:${port}/postgres`,
    async query(text) {
      const client = new pg.Client(postgres.url).on('error', () => undefined);
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
    /** A start fails while a process of the killed server still holds its memory, so it is tried again. */
    start: () =>
      eventually(() => {
        if (!child || child.exitCode !== null || child.signalCode) {
          const args = ['-D', folder, '-p', String(port), '-k', folder, '-h', '127.0.0.1'];
          child = spawn(binary('postgres'), args, options);
        }
        return postgres.query('SELECT 1');
      }),
    /** Each of Postgres's processes leads a group of its own, so they are found through their parent. */
    async kill() {
      child.kill('SIGSTOP');
      const children = String(execFileSync('ps', ['-o', 'pid=', '--ppid', String(child.pid)])).match(/\d+/g);
      for (const pid of children ?? []) process.kill(Number(pid), 'SIGKILL');
      await end(child, 'SIGKILL');
    },
    async remove() {
      await end(child, 'SIGQUIT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await postgres.start();
  return postgres;
}
