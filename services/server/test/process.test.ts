import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gatewatch, serve } from './support/command';
import { reviewed } from './support/events';
import { freshStores } from './support/stores';

const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };

let stores;
let server;

beforeAll(async () => {
  stores = await freshStores();
  delete stores.env.GATEWATCH_ADMIN_KEY;
});
afterAll(async () => {
  await server?.stop();
  await stores.remove();
});

let key;
const restart = async () => {
  const started = await serve(stores.env);
  server = { ...started, ...started.withKey(key) };
};

test('the first start prints a key, a link and a curl that works; the second prints no secret', async () => {
  server = await serve(stores.env);
  const { stdout } = server.output;
  key = /Admin key \(shown once\): (\S+)/.exec(stdout)?.[1];
  expect(stdout).toMatch(/\/sign-in\/#gw_link_/);
  const [, endpoint, body] = /curl \S+?(\/v1\S+) .* -d '(.*)'/.exec(stdout) ?? [];
  expect(await server.withKey(key).post(endpoint, body)).toMatchObject({ accepted: 2 });
  expect((await server.stop()).code).toBe(0);

  await restart();
  expect(server.output.stdout).not.toMatch(/gw_/);
});

test('a second process on the folder is refused, but commands reach the first', async () => {
  expect(await gatewatch(['serve'], stores.env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gatewatch: .*in use by another.*\n$/),
  });
  expect((await gatewatch(['rebuild'], stores.env)).stdout).toMatch(/^Rebuilt from \d+ ledger entries/);
});

test('after kill -9 under load, every acknowledged event is there, once', async () => {
  const sent: object[][] = [];
  const acknowledged: object[] = [];
  const load = Array.from({ length: 8 }, async () => {
    for (let calls = 0; calls < 2000; calls++) {
      const events = reviewed('killed', `r${sent.length}`, START);
      sent.push(events);
      if (!(await server.events(events).catch(() => false))) return;
      acknowledged.push(...events);
    }
  });
  for (let waits = 0; acknowledged.length < 1500 && waits < 1000; waits++) await sleep(20);
  expect(acknowledged.length).toBeGreaterThanOrEqual(1500);
  await server.stop('SIGKILL');
  await Promise.all(load);

  await restart();
  expect(await server.events(acknowledged)).toMatchObject({ accepted: 0 });
  await server.events(sent.flat());
  expect(await server.metrics({ gate: 'killed', ...MARCH })).toMatchObject([
    { requests: sent.length, decisions: sent.length },
  ]);
});

test('a lost ClickHouse folder is rebuilt, and commands work with no server running', async () => {
  const before = await server.metrics({ by: 'gate', ...MARCH });
  const { position } = await server.rolledUp();
  await server.stop();
  rmSync(path.join(stores.folder, 'clickhouse'), { recursive: true });
  await restart();
  expect(await server.metrics({ by: 'gate', minPosition: position, ...MARCH })).toEqual(before);

  await server.stop();
  expect((await gatewatch(['keys', 'list'], stores.env)).stdout).toMatch(/live\tadmin\tall gates\tadmin\n$/);
});

test.each([
  [{ PORT: 'eighty' }, 'PORT must be a whole number from 0 to 65535'],
  [{ ROLES: 'ingest,worker' }, 'ROLES must be one of: ingest, api, scheduler'],
  [{ GATEWATCH_TIME_ZONE: 'Mars' }, 'GATEWATCH_TIME_ZONE must be an IANA time zone, such as Europe/Berlin'],
  [{ DATABASE_URL: 'mysql://x' }, 'DATABASE_URL must be a postgres:// URL'],
])('%j stops the start with one line', async (env, line) => {
  expect(await gatewatch(['serve'], { ...stores.env, ...env })).toMatchObject({
    code: 1,
    stderr: `gatewatch: ${line}\n`,
  });
});

test('a data folder that cannot be written gives one line', async () => {
  const file = path.join(stores.folder, 'a file');
  writeFileSync(file, '');
  const { stderr } = await gatewatch(['serve'], { GATEWATCH_DATA_DIR: path.join(file, 'below') });
  expect(stderr).toMatch(/^gatewatch: Cannot write to the data folder .*\n$/);
});

test.each(['verify', 'export requests', 'rebuild', 'keys list'])(
  '%s refuses a mistyped data folder, and does not make it',
  async (command) => {
    const folder = path.join(stores.env.GATEWATCH_DATA_DIR, 'typo');
    expect(await gatewatch(command.split(' '), { GATEWATCH_DATA_DIR: folder })).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('typo holds no data'),
    });
    expect(existsSync(folder)).toBe(false);
  },
);
