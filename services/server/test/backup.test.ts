import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { armGate } from './support/canaries';
import { gatewatch, serve } from './support/command';
import { reviewed } from './support/events';
import { startClickHouseFront } from './support/store-servers';
import { freshStores, TEST_DATABASE_URL } from './support/stores';

const START = '2026-03-02T09:00:00Z';
const MARCH = { gate: 'moved', from: '2026-03-01', to: '2026-03-31', by: 'reviewer' };
const AWKWARD = 'tab\t line\n\r\u2028\u2029 nul\0 back\\slash "quoted" 🙂';

const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-backups-'));
const file = (name) => path.join(folder, name);
const linesOf = (name) =>
  gunzipSync(readFileSync(file(name)))
    .toString()
    .trim()
    .split('\n');

let source, target, front, server, metrics, leadKey;

beforeAll(async () => {
  [source, target] = await Promise.all([freshStores({ embedded: true }), freshStores()]);
  if (TEST_DATABASE_URL) target.env.CLICKHOUSE_URL = (front = await startClickHouseFront()).url;
  server = await serve(source.env);
});
afterAll(async () => {
  await server?.stop();
  await Promise.all([source.remove(), target.remove(), front?.remove()]);
  rmSync(folder, { recursive: true });
});

test('a backup is taken while events arrive, and only its owner can read it', async () => {
  const card = { version: 'v1', content: AWKWARD };
  await server.events(
    Array.from({ length: 300 }, (_, n) =>
      reviewed('moved', `r${n}`, START, { reviewer: `p${n % 3}`, seconds: n, card }),
    ).flat(),
  );
  await server.call('PATCH', '/v1/gates/moved/settings', { changes: { tooFastShare: 0.5 } });
  await armGate(server, 'armed');
  leadKey = (await server.post('/v1/keys', { name: 'lead', role: 'lead', gates: ['moved'] })).key;
  metrics = await server.metrics(MARCH);
  writeFileSync(file('key'), await server.get('/v1/log/key'));
  writeFileSync(file('checkpoint'), await server.get('/v1/log/checkpoint'));

  let result;
  const taking = gatewatch(['backup', file('live')], source.env).then((ended) => (result = ended));
  for (let n = 0; !result; n++) await server.events(reviewed('busy', `r${n}`, START));
  expect(await taking).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Backed up/) });
  expect(statSync(file('live')).mode & 0o777).toBe(0o600);

  const lines = linesOf('live');
  expect(lines.filter((line) => /[\u2028\u2029]/.test(line))).toEqual([]);
  const ledger = lines.slice(lines.findIndex((line) => line.startsWith('{"table":"ledger"')) + 1);
  expect(ledger.findIndex((line) => line.startsWith('{'))).toBe(JSON.parse(lines[0]).entries);
});

test('a backup is taken with no server running, and never replaces a file', async () => {
  await server.stop();
  expect((await gatewatch(['backup', file('cold')], source.env)).code).toBe(0);
  expect(JSON.parse(linesOf('cold')[0]).signerKey).toMatch(/^PRIVATE\+KEY/);
  expect((await gatewatch(['backup', file('cold')], source.env)).stderr).toMatch(/exists already/);
  expect((await gatewatch(['backup', file('none')], { GATEWATCH_DATA_DIR: file('typo') })).stderr).toMatch(
    /holds no data/,
  );
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -20)],
  ['with a bit flipped', (bytes) => bytes.map((byte, index) => (index === 9000 ? byte ^ 1 : byte))],
  ['with a row taken out', () => gzipSync(`${linesOf('live').toSpliced(-9, 1).join('\n')}\n`)],
  ['that is empty', () => ''],
])('a backup %s is refused before anything is written', async (_, damage) => {
  writeFileSync(file('damaged'), damage(readFileSync(file('live'))));
  expect(
    await gatewatch(['restore', file('damaged')], { GATEWATCH_DATA_DIR: file('untouched') }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gatewatch: .* is damaged.*\n$/),
  });
  expect(existsSync(file('untouched'))).toBe(false);
});

test('a restore gives equal metrics, working keys and a log consistent with the old checkpoint', async () => {
  expect(await gatewatch(['restore', file('live')], target.env)).toMatchObject({ code: 0, stderr: '' });
  server = await serve(target.env);
  expect(await server.withKey(leadKey).metrics(MARCH)).toEqual(metrics);
  expect(JSON.stringify(await server.get('/v1/gates/moved/requests/r1'))).toContain(JSON.stringify(AWKWARD));

  await server.events(reviewed('moved', 'later', START, { reviewer: 'newcomer' }));
  expect(await server.metrics(MARCH)).toHaveLength(4);
  const verify = ['verify', '--key', file('key'), '--checkpoint', file('checkpoint')];
  const remote = { GATEWATCH_URL: server.url, GATEWATCH_KEY: target.env.GATEWATCH_ADMIN_KEY };
  expect(await gatewatch(verify, remote)).toMatchObject({ code: 0, stderr: '' });
  await server.stop();
}, 180_000);

test('a restore over data is refused', async () => {
  expect(await gatewatch(['restore', file('cold')], target.env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gatewatch: This install already holds data.*\n$/),
  });
});

test('a backup without the signing key is kept, and the command fails', async () => {
  rmSync(path.join(target.folder, 'signing.key'));
  const { code, stderr } = await gatewatch(['backup', file('keyless')], target.env);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/lacks the log's signing key/)]);
  expect(linesOf('keyless').length).toBeGreaterThan(linesOf('live').length);
});
