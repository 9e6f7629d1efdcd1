import { once } from 'node:events';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { installed } from '../src/install-paths';
import { ADMIN_KEY } from './support/api-client';
import { gatewatch, serve } from './support/command';
import { reviewed } from './support/events';
import { eventually } from './support/eventually';
import { freshStores } from './support/stores';

const START = '2026-03-02T09:00:00Z';
const PRELOAD = pathToFileURL(installed('services/server/test/support/failing-disk.mjs'));

let stores;
let server;
const file = (name) => path.join(stores.folder, name);
const healthy = () => eventually(() => server.get('/healthz'));

beforeAll(async () => {
  stores = await freshStores({ embedded: true });
  server = await serve({ ...stores.env, NODE_OPTIONS: `--import=${PRELOAD}` });
});
afterAll(async () => {
  await server?.stop('SIGKILL');
  await stores.remove();
});

test('each commit is synced to disk before it is acknowledged', async () => {
  for (let call = 0; call < 20; call++) {
    const before = statSync(file('syncs')).size;
    await server.events(reviewed('synced', `r${call}`, START));
    expect(statSync(file('syncs')).size).toBeGreaterThan(before);
  }
});

test('when the Postgres thread dies, calls get 503 until a new one has recovered everything', async () => {
  const events = reviewed('died', 'r', START);
  await server.events(events);
  writeFileSync(file('die'), '');
  await eventually(async () => expect((await server.send('GET', '/healthz')).status).toBe(503));
  expect((await server.send('POST', '/v1/events', events)).status).toBe(503);
  await healthy();
  expect(await server.events(events)).toMatchObject({ accepted: 0, duplicates: 3 });
});

test('on a full disk nothing is acknowledged, and with room again the server goes on', async () => {
  const [kept, refused] = ['kept', 'refused'].map((id) => reviewed('full', id, START));
  await server.events(kept);
  writeFileSync(file('full'), '');
  for (let call = 0; call < 3; call++)
    expect((await server.send('POST', '/v1/events', refused)).status).toBe(503);
  expect((await server.send('GET', '/healthz')).status).toBe(503);
  rmSync(file('full'));
  await healthy();
  expect(await server.events([...kept, ...refused])).toMatchObject({ accepted: 3, duplicates: 3 });
  expect(await server.metrics({ gate: 'full', from: '2026-03-01', to: '2026-03-31' })).toMatchObject([
    { requests: 2 },
  ]);
  for (const line of server.output.stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg');
});

test('a port in use gives one line', async () => {
  const { port } = new URL(server.url);
  expect(await gatewatch(['serve'], { GATEWATCH_DATA_DIR: file('other'), PORT: port })).toMatchObject({
    code: 1,
    stderr: `gatewatch: Port ${port} is in use. Set PORT to a free one.\n`,
  });
});

test('SIGTERM lets a call finish, takes no new one, and does not wait for a connection kept alive', async () => {
  const call = request(`${server.url}/v1/events`, {
    method: 'POST',
    agent: new Agent({ keepAlive: true }),
    headers: { authorization: `Bearer ${ADMIN_KEY}`, expect: '100-continue' },
  });
  await once(call, 'continue');
  const ended = server.stop();
  await eventually(() => expect(server.get('/healthz')).rejects.toThrow());
  const [response] = await once(call.end(JSON.stringify(reviewed('drained', 'r', START))), 'response');
  expect(response.resume().statusCode).toBe(200);
  expect((await ended).code).toBe(0);
});
