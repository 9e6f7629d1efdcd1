import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { bodyDigest, encodeLeaf } from '@gatewatch/core/log/leaf';
import { Signer } from '@gatewatch/core/log/signed-note';
import { Frontier, leafHash } from '@gatewatch/core/log/tree';
import { SigningKey } from '../src/audit/signing-key';
import { verifyLive } from '../src/audit/verify-live';
import { verifyPack } from '../src/audit/verify-pack';
import { Api } from '../src/cli/api';
import { Config } from '../src/config';
import { Ledger } from '../src/ledger/ledger';
import { Rollup, ROLLUP_LOCK } from '../src/rollup/rollup';
import { Postgres } from '../src/stores/postgres';
import { ADMIN_KEY } from './support/api-client';
import { gatewatch } from './support/command';
import { reviewed, story } from './support/events';
import { downloadPack } from './support/packs';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const kept = { key: '', checkpoint: '' };

const inFolder = (name) => path.join(server.env.GATEWATCH_DATA_DIR, name);
const pack = (query = {}, key?) => downloadPack(server.url, inFolder(''), 'pay', { ...MARCH, ...query }, key);
const live = () => verifyLive(new Api({ url: server.url, key: ADMIN_KEY }), kept);
const sql = (text, parameters?) => server.app.get(Postgres).query<Record<string, never>>(text, parameters);

beforeAll(async () => {
  const requests = [1, 2, 3, 4, 5].flatMap((n) =>
    reviewed('pay', `r${n}`, START, {
      refs: [`=in_${n}`],
      payload: { n },
      requester: n === 2 ? 'ana' : 'agent',
      card: { version: 'v1', content: `Pay ${n}00 to <script>supplier</script>` },
    }),
  );
  await server.events([
    ...requests,
    ...reviewed('pay', 'april', '2026-04-02T09:00:00Z'),
    ...reviewed('pay', 'test', START, { test: { kind: 'bad' }, outcome: 'reject' }),
    ...story('pay', 'auto', START, ['requested', 0, { route: 'auto', amount: 900 }]),
    ...reviewed('payroll', 'secret-id', START, { reviewer: 'secret-name' }),
  ]);
  await server.call('PATCH', '/v1/gates/pay/settings', { changes: { ceilingAmount: 500 } });
  await server.rolledUp();
  kept.key = await server.get('/v1/log/key');
  kept.checkpoint = await server.get('/v1/log/checkpoint');
  writeFileSync(inFolder('kept.txt'), kept.checkpoint);
});

describe('an evidence pack', () => {
  test('holds the population, exceptions, tests, settings and a seeded sample, and verifies offline', async () => {
    const { zip, files } = await pack({ seed: 'mine', sampleSize: 2 });
    const rows = files['population.csv'].trim().split('\n');
    expect(rows.map((row) => row.split(',')[0])).toEqual([
      'requestId',
      'auto',
      'r1',
      'r2',
      'r3',
      'r4',
      'r5',
      'test',
    ]);
    expect(rows[1]).toMatch(/above_ceiling_unattended$/);
    expect(rows[3]).toMatch(/^r2,'=in_2,.*self_approval$/);
    expect(files['report.html']).toMatch(
      /Real requests: 6. Tests: 1. With an exception: 2[^]*Caught[^]*ceilingAmount/,
    );
    expect(files['report.html']).not.toContain('<script>');
    expect(files['log.ndjson']).not.toContain('secret-name');

    const sampleOf = (report) => report.match(/(?<=<h3>).*?(?=<)/g);
    expect(sampleOf(files['report.html'])).toHaveLength(2);
    expect(sampleOf((await pack({ seed: 'mine', sampleSize: 2 })).files['report.html'])).toEqual(
      sampleOf(files['report.html']),
    );
    expect(sampleOf((await pack({ seed: 'other', sampleSize: 2 })).files['report.html'])).not.toEqual(
      sampleOf(files['report.html']),
    );

    const { code, stdout } = await gatewatch([
      'verify',
      zip,
      '--key',
      kept.key.trim(),
      '--checkpoint',
      inFolder('kept.txt'),
    ]);
    expect(stdout).toMatch(
      /unchanged since the checkpoint[^]*7 requests of pay[^]*"mine"[^]*No request of the period was left out/,
    );
    expect(code).toBe(0);
  });

  test('fails under a wrong key, with a non-zero exit', async () => {
    const wrong = new Signer('someone/else', Buffer.alloc(32)).verifierKey;
    const { code, stderr } = await gatewatch(['verify', (await pack()).zip, '--key', wrong]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('is not signed by the key someone/else')]);
  });

  const withoutBody = (line) => JSON.stringify({ ...JSON.parse(line), body: undefined });
  test.each([
    ['log.ndjson', (text) => text.replace('Pay 100', 'Pay 10'), 'Entry 1 (shown, request "r1") was changed'],
    ['log.ndjson', (text) => text.replace(/\{"index":4,.*\n/, ''), 'Entry 4 is missing'],
    ['log.ndjson', (text) => text.replace('{"index":4,', '{"ind'), 'Entry 4 is damaged'],
    [
      'log.ndjson',
      (text) => text.replace(/\{"index":5,.*/, withoutBody),
      'Entry 5 (decided, request "r2") belongs in the pack',
    ],
    [
      'members.ndjson',
      (text) => text.replace(/\["r2".*\n/, ''),
      'Entry 3 (requested, request "r2") is missing from',
    ],
    ['population.csv', (text) => text.replace('self_approval', ''), 'population.csv was changed at line 4'],
    ['report.html', (text) => text.replace('exception: 2', 'exception: 0'), 'report.html was changed'],
    ['manifest.json', (text) => text.replace('03-31', '04-30'), 'request "april") belongs in the pack'],
  ])('names the damage in %s', async (name, damage, message) => {
    const { folder, files } = await pack();
    writeFileSync(path.join(folder, name), damage(files[name]));
    await expect(verifyPack(folder, kept)).rejects.toThrow(message);
  });

  test('cut short, cannot be opened', async () => {
    const { zip } = await pack();
    writeFileSync(zip, readFileSync(zip).subarray(0, 900));
    await expect(verifyPack(zip, kept)).rejects.toThrow('cannot be opened as a pack');
  });
});

test('a key for one gate gets only hashes of the rest, and can still verify', async () => {
  const { key } = await server.post('/v1/keys', { name: 'outsider', role: 'auditor', gates: ['pay'] });
  const { entries } = await server.withKey(key).get('/v1/log/entries', { count: 1000 });
  expect(new Set(entries.map(({ leaf }) => JSON.parse(atob(leaf)).gate))).toEqual(new Set(['pay']));
  expect((await verifyLive(new Api({ url: server.url, key }), kept)).sealed).toBe(5);
  expect((await verifyPack((await pack({}, key)).zip, kept)).sealed).toBe(5);
});

test('a server without the key of the log refuses to sign', async () => {
  const other = new Signer('someone/else', Buffer.alloc(32)).signerKey;
  const keyOf = (env) =>
    new SigningKey(new Config({ ...server.env, ...env }), server.app.get(Postgres), server.app.get(Ledger));
  await expect(keyOf({ GATEWATCH_SIGNING_KEY: other }).get()).rejects.toThrow('does not hold that key');
  renameSync(inFolder('signing.key'), inFolder('moved.key'));
  await expect(keyOf({}).get()).rejects.toThrow('does not hold that key');
  const moved = readFileSync(inFolder('moved.key'), 'utf8');
  expect((await keyOf({ GATEWATCH_SIGNING_KEY: moved }).get()).verifierKey).toBe(kept.key.trim());
});

describe("the database's owner", () => {
  /** Recomputes every digest and node, as Gatewatch would have for the rows as they now stand. */
  async function rebuildTree() {
    const frontier = new Frontier();
    const rows = await sql("SELECT *, encode(salt, 'hex') AS salt FROM ledger ORDER BY position");
    for (const { position, at, received_at, gate, request_id: requestId, source, type, salt, body } of rows) {
      const digest = bodyDigest(salt, body);
      const [time, receivedAt] = [at, received_at].map((date: Date) => date.toISOString());
      const nodes = frontier.append(
        leafHash(encodeLeaf({ at: time, digest, gate, receivedAt, requestId, source, type })),
      );
      await sql(
        "UPDATE ledger SET digest = decode($2, 'hex'), nodes = decode($3, 'hex') WHERE position = $1",
        [position, digest, nodes.join('')],
      );
    }
  }
  const edit = (position, from, to, more = '') =>
    sql(`UPDATE ledger SET body = replace(body, $2, $3) ${more} WHERE position = $1`, [position, from, to]);

  /** Tampers while the rollup is held, then puts the ledger back. */
  const whileTampered = (tamper, check) =>
    server.app.get(Postgres).exclusively(ROLLUP_LOCK, async () => {
      await server.app.get(Rollup).catchUp();
      await sql('CREATE TABLE honest AS SELECT * FROM ledger; ALTER TABLE ledger DISABLE TRIGGER USER');
      try {
        await tamper();
        await check();
      } finally {
        await sql(
          'DELETE FROM ledger; INSERT INTO ledger SELECT * FROM honest; DROP TABLE honest; ALTER TABLE ledger ENABLE TRIGGER USER',
        );
      }
    });

  const SWAP =
    'UPDATE ledger SET position = -position WHERE position IN (3, 5); UPDATE ledger SET position = 8 + position WHERE position < 0';
  test.each([
    ['changes a card', () => edit(2, 'Pay 100', 'Pay 1'), 'Entry 1 (shown, request "r1") was changed'],
    ['changes a reviewer', () => edit(3, 'ana', 'bo'), 'Entry 2 (decided, request "r1") was changed'],
    [
      'backdates a receipt',
      () => sql('UPDATE ledger SET received_at = at WHERE position = 3'),
      'Entry 2 (decided, request "r1") was changed',
    ],
    [
      'passes a change off as an erasure',
      () => edit(3, 'ana', 'bo', ', salt = NULL'),
      'Entry 2 was changed: it is marked as erased',
    ],
    ['deletes', () => sql('DELETE FROM ledger WHERE position = 3'), 'Entry 2 is missing'],
    ['reorders', () => sql(SWAP), 'not those of the kept checkpoint'],
    ['truncates', () => sql('DELETE FROM ledger WHERE position > 9'), 'is missing: the log ends there'],
    [
      'rebuilds the whole log under the same key',
      () => edit(3, 'ana', 'bo').then(rebuildTree),
      'the log was rewritten',
    ],
  ])('%s, and verify fails', (_, tamper, message) =>
    whileTampered(tamper, () => expect(live()).rejects.toThrow(message)),
  );

  test('changes a card, and the record and the pack show it', () =>
    whileTampered(
      () => edit(2, 'Pay 100', 'Pay 1'),
      async () => {
        const { proof } = await server.get('/v1/gates/pay/requests/r1');
        expect(proof.faults).toEqual([expect.stringContaining('Entry 1 (shown, request "r1") was changed')]);
        await expect(verifyPack((await pack()).zip, kept)).rejects.toThrow('Entry 1 (shown');
      },
    ));
});

test('after lawful erasures, one on top of another, the log and a pack still verify', async () => {
  await server.post('/v1/people/erasure', { name: 'ana' });
  await server.post('/v1/gates/pay/requests/r1/erasure');
  await server.post('/v1/people/erasure', { name: 'admin' });
  expect((await verifyPack((await pack()).zip, kept)).erased).toBeGreaterThan(10);

  const options = [
    '--key',
    kept.key.trim(),
    '--checkpoint',
    inFolder('kept.txt'),
    '--save',
    inFolder('next.txt'),
  ];
  const { code, stdout } = await gatewatch(['verify', ...options], {
    GATEWATCH_URL: server.url,
    GATEWATCH_KEY: ADMIN_KEY,
  });
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining('Erased, each by an erasure that is on record'),
  ]);
  expect(readFileSync(inFolder('next.txt'), 'utf8')).toBe(await server.get('/v1/log/checkpoint'));
});

test('an undecided canary passes for a real request in the list, the record, the pack and a lead’s view of the log', async () => {
  const detail = { kind: 'bad', action: 'refund', template: 'swapped', family: 'target', followUp: false };
  const plant = (requestId) => ({
    type: 'canary_planted',
    gate: 'pay',
    requestId,
    actor: 'gatewatch',
    detail,
  });
  await server.app.get(Ledger).record(plant('c1'), plant('unreported'));
  const shownTo = (reviewer) => ['shown', 1, { reviewer, card: { version: 'v1' } }];
  await server.events(story('pay', 'c1', START, ['requested', 0], shownTo('cy'), shownTo('di')));
  const lead = await server.as('lead');
  const listed = async (query) =>
    (await lead.read('/v1/requests', { gate: 'pay', from: MARCH.from, ...query })).requests;

  expect(await listed({ outcome: 'pending' })).toMatchObject([{ requestId: 'c1', test: null }]);
  expect(await listed({ only: 'gated', ref: 'c1' })).toHaveLength(1);
  expect(await listed({ only: 'tests' })).toMatchObject([{ requestId: 'test' }]);
  expect(await listed({ template: 'swapped' })).toEqual([]);
  const { zip, files } = await pack();
  const seen = JSON.stringify([
    await lead.get('/v1/gates/pay/requests/c1'),
    await lead.get('/v1/log/entries', { count: 999 }),
    files['log.ndjson'],
  ]);
  const leaves = [...seen.matchAll(/eyJ[\w+/=]+/g)].map(([leaf]) => atob(leaf));
  expect([seen, ...leaves].join()).not.toMatch(/canary|swapped/);
  expect((await verifyPack(zip, kept)).sealed).toBe(2);

  await server.events(story('pay', 'c1', START, ['decided', 9, { reviewer: 'cy', outcome: 'reject' }]));
  expect((await lead.read('/v1/gates/pay/requests/c1')).test).toEqual({
    kind: 'bad',
    state: 'caught',
    template: 'swapped',
  });
});
