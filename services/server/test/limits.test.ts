import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { ADMIN_KEY } from './support/api-client';
import { serve } from './support/command';
import { reviewed } from './support/events';
import { freshStores } from './support/stores';

const MIB = 2 ** 20;
const START = '2026-03-02T09:00:00Z';
let stores;
let server;

beforeAll(async () => {
  stores = await freshStores();
  server = await serve({ ...stores.env, LOG_LEVEL: 'debug' }, { nodeOptions: ['--max-old-space-size=256'] });
});
afterAll(async () => {
  await server.stop();
  await stores.remove();
});

const gzip = { 'content-encoding': 'gzip' };

test.each([
  ['an oversized body', () => Buffer.alloc(17 * MIB, ' '), {}],
  ['a gzip bomb', () => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MIB)))), gzip],
  ['deep lists', () => '['.repeat(15 * MIB), {}],
  ['deep objects', () => '{"a":'.repeat(3 * MIB), {}],
  ['millions of items', () => `[${'{},'.repeat(5 * MIB)}{}]`, {}],
])('under a memory cap, %s is refused and the server goes on', async (name, bodyOf, headers) => {
  expect((await server.send('POST', '/v1/events', bodyOf(), headers)).status).toBe(413);
  expect(await server.events(reviewed('capped', name, START))).toMatchObject({ accepted: 3 });
});

test.each([
  ['of a declared length', { 'content-length': 48 * MIB }],
  ['in chunks', { 'transfer-encoding': 'chunked' }],
])('a client that sends all of an oversized body %s gets its 413', async (name, headers) => {
  const call = request(`${server.url}/v1/events`, {
    method: 'POST',
    headers: { ...headers, authorization: `Bearer ${ADMIN_KEY}` },
  });
  const [[reply]] = await Promise.all([
    once(call, 'response'),
    once(call.end(Buffer.alloc(48 * MIB, ' ')), 'finish'),
  ]);

  expect(reply.resume().statusCode).toBe(413);
  expect(reply.headers.connection).not.toBe('close');
  expect(await server.events(reviewed('capped', name, START))).toMatchObject({ accepted: 3 });
});

test('a crowd of large calls is stored or shed with Retry-After, and the server goes on', async () => {
  const card = { version: '1', content: 'secret '.repeat(100_000) };
  const bodies = Array.from({ length: 40 }, (_, call) =>
    gzipSync(
      JSON.stringify(
        Array.from({ length: 8 }, (__, n) => reviewed('crowd', `${call} ${n}`, START, { card })).flat(),
      ),
    ),
  );
  const replies = await Promise.all(bodies.map((body) => server.send('POST', '/v1/events', body, gzip)));
  const [stored, shed] = [200, 503].map((code) => replies.filter(({ status }) => status === code));

  expect(stored.length + shed.length).toBe(40);
  expect(shed[0].headers.get('retry-after')).toBe('1');
  expect(await server.metrics({ gate: 'crowd', to: '2026-03-02' })).toMatchObject([
    { requests: 8 * stored.length },
  ]);
  expect(server.output.stderr).not.toMatch(/secret|test-admin-key/);
});
