import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { serve } from '../../server/test/support/command';
import { freshStores, TEST_DATABASE_URL } from '../../server/test/support/stores';
import { drillAndReport } from './snippets/drill';
import { openGate, wire } from './snippets/gate';
import { postgresStore } from './snippets/store';
import { approval, refund, useGates } from './support/gates';
import { newHost } from './support/host';

const world = useGates();
let stores, server, key;
const open = (gate, options = {}) =>
  world.open({ gate, url: server.url, key, timeoutMs: 30_000, ...options });

async function metricsOf(gate) {
  // An empty tally learns the ledger's position, for the read to wait on.
  await server.events([
    { id: randomUUID(), type: 'tallied', gate: '-', at: new Date().toISOString(), action: '-', count: 0 },
  ]);
  return (await server.metrics({ gate }))[0];
}

beforeAll(async () => {
  stores = await freshStores();
  server = await serve(stores.env);
  ({ key } = await server.post('/v1/keys', { name: 'sdk', role: 'gate' }));
});
afterAll(async () => {
  await server?.stop();
  await stores.remove();
});

test("the manual's gate is drilled, armed, and then misses a canary that does not run", async () => {
  Object.assign(process.env, { GATEWATCH_URL: server.url, GATEWATCH_KEY: key });
  const [gate, host] = [openGate(world.stateDir), newHost()];
  const app = wire(gate, host);
  const canaries = (step, body?) => server.send('POST', `/v1/gates/refunds/canaries/${step}`, body);
  async function approve(requestId) {
    app.show(host.inbox.get(requestId), 'ana');
    await app.answer(host.inbox.get(requestId), { ...approval(), readMs: 2000 });
    return gate.feedback(requestId, 'ana');
  }

  expect(await approve(await app.propose(refund().payload))).toBeNull();
  await canaries('notice', { text: 'Some cards are tests.' });
  await canaries('templates/starters');
  expect((await canaries('arm')).status).toBe(409);
  expect((await drillAndReport(newHost(), gate)).warnings).toEqual([]);
  expect((await canaries('arm')).status).toBe(200);

  expect((await metricsOf('refunds')).requests).toBe(1);
  await canaries('plant', { kind: 'bad' });
  await app.claimCanaries();
  const [requestId] = host.inbox.keys();
  expect(await approve(requestId)).toMatchObject({
    result: 'missed',
    message: expect.stringContaining('nothing ran'),
  });
  await gate.dispute(requestId, { reviewer: 'ana', text: 'The card was unclear.' });
  await gate.close();

  expect(host.paid).toEqual([refund().payload]);
  expect(await metricsOf('refunds')).toMatchObject({ decisions: 1, catchRate: { count: 0, of: 1 } });
  expect((await server.get('/v1/gates/refunds/canaries/disputes')).disputes).toHaveLength(1);
});

test('Gatewatch accepts every kind of event that the SDK sends', async () => {
  const gate = open('all kinds/é');
  const request = await gate.request({ ...refund(), amount: 40, refs: ['INV-1'], agent: { version: '2' } });
  const { requestId } = request;
  gate.shown(requestId, { reviewer: 'ana', card: { version: 'v1', content: 'Refund?' } });
  gate.traceOpened(requestId, 'ana');
  await gate.decide(requestId, approval());
  await gate.execute(request, () => {});
  gate.undone(requestId, { reason: 'Paid twice', actor: 'ben' });
  await gate.expire((await gate.request(refund())).requestId);
  gate.tally('lookup', 6);

  expect([await gate.flush(), await gate.claim(), world.errors]).toEqual([true, [], []]);
  expect(await metricsOf(gate.name)).toMatchObject({
    gateRate: { count: 2, of: 8 },
    traceOpenRate: { count: 1 },
    expiryRate: { count: 1 },
  });
});

test('a refused event is surfaced and kept, and blocks no other', async () => {
  const gate = open('refusals');
  await gate.request(refund());
  await gate.request({ ...refund(), amount: '40' });
  gate.shown('r', { card: { version: 'v1', content: 'x'.repeat(2 ** 21) } });
  await gate.request(refund());
  await gate.request({ ...refund(), facts: 'x'.repeat(2 ** 24) });
  await gate.request(refund());

  expect(await gate.flush()).toBe(true);
  expect(world.errors.map(({ message }) => message)).toEqual(
    ['card is over 1 MiB', 'amount must be a number', 'over 16 MiB'].map((words) =>
      expect.stringContaining(words),
    ),
  );
  const keptIn = /kept in (.*)\.$/.exec(world.errors[0].message)[1];
  expect(readFileSync(keptIn, 'utf8') === world.errors.map(({ event }) => `${event}\n`).join('')).toBe(true);
  expect((await metricsOf('refusals')).requests).toBe(3);
});

test('events wait out a wrong key', async () => {
  const gate = open('keys', { key: 'wrong' });
  await gate.request(refund());
  expect(await gate.close()).toBe(false);
  expect(world.errors[0]).toMatchObject({ code: 'refused', message: expect.stringContaining('401') });
  await open('keys').flush();
  expect((await metricsOf('keys')).requests).toBe(1);
});

test("the manual's plain HTTP calls work", async () => {
  const env = { PATH: process.env.PATH, GATEWATCH_URL: server.url, GATEWATCH_KEY: key };
  const { stdout } = await promisify(execFile)('sh', [path.join(__dirname, 'snippets/plain-http.sh')], {
    env,
  });
  expect(stdout).toMatch(/"accepted":4.*\{"canaries":\[\]\}/);
});

const onPostgres = TEST_DATABASE_URL ? test : test.skip;

onPostgres("the manual's Postgres store lets two machines share permits", async () => {
  const database = new pg.Pool({ connectionString: stores.env.DATABASE_URL });
  const store = await postgresStore(database);
  const machines = ['a', 'b'].map((name) => world.open({ store, stateDir: path.join(world.stateDir, name) }));
  const requests = [await machines[0].request(refund()), await world.plant(machines[0])];
  const run = jest.fn();
  for (const request of requests) {
    await machines[1].decide(request.requestId, approval());
    await Promise.all(machines.map((machine) => machine.execute(request, run)));
  }
  await database.end();
  expect(run.mock.calls).toEqual([[refund().payload]]);
});
