import { gzipSync } from 'node:zlib';
import { LedgerReader } from '../src/ledger/ledger-reader';
import { Postgres } from '../src/stores/postgres';
import { reviewed, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const logSize = () => server.app.get(LedgerReader).size();
const post = (body, headers = {}) => server.send('POST', '/v1/events', body, headers);

test('takes one object, an array, NDJSON and gzip, and counts a repeat once', async () => {
  const [first, ...rest] = reviewed('shapes', 'r1', START);
  const lines = `${[first, ...rest].map((event) => JSON.stringify(event)).join('\r\n')}\n\n`;

  expect((await post(first)).body).toMatchObject({ accepted: 1, duplicates: 0 });
  expect((await post([first, ...rest, ...rest])).body).toMatchObject({ accepted: 2, duplicates: 3 });
  expect((await post(lines)).body).toMatchObject({ accepted: 0, duplicates: 3 });
  const { body } = await post(gzipSync(lines), { 'content-encoding': 'gzip' });
  expect(body).toEqual({ accepted: 0, duplicates: 3, position: await logSize() });
});

test('key order and null fields do not make an event another one', async () => {
  const [event] = story('order', 'r1', START, ['requested', 0, { payload: { a: 1, b: null } }]);
  await post(event);
  const respelled = {
    amount: null,
    ...Object.fromEntries(Object.entries(event).reverse()),
    payload: { b: null, a: 1 },
  };
  expect((await post(respelled)).body).toMatchObject({ accepted: 0, duplicates: 1 });
});

test('a 400 lists every fault by index and field, and stores nothing', async () => {
  const before = await logSize();
  const events = story(
    'faults',
    'r1',
    START,
    ['requested', 0],
    ['decided', 1, { outcome: 'approve' }],
    ['decided', 2, { outcome: 'yes', reviewer: 'ana', at: '2026-03-02 09:00' }],
    ['requested', 3, { ammount: 5 }],
    ['clicked', 4],
    ['requested', 5, { payload: { account: 2 ** 60 } }],
  );
  const { status, headers, body } = await post(events);

  expect([status, headers.get('content-type')]).toEqual([400, 'application/problem+json; charset=utf-8']);
  expect(body.errors.map(({ index, field }) => `${index} ${field}`)).toEqual([
    '1 reviewer',
    '2 at',
    '2 outcome',
    '3 ammount',
    '4 type',
    '5 payload.account',
  ]);
  expect(body.errors[2].message).toBe('must be one of: approve, edit, reject, ask, cancel');
  expect(await logSize()).toBe(before);
});

test.each([
  ['nothing', '', /empty/],
  ['broken JSON', '{"id": ', /not valid JSON/],
  ['a broken line', '{}\n{oops}\n', /item 1: is not valid JSON/],
  ['a number', '7', /must be an object/],
  ['another encoding', Buffer.from([0x7b, 0x22, 0xe9, 0x22, 0x7d]), /UTF-8/],
])('a body of %s is refused with its cause', async (_, body, cause) => {
  expect(await post(body)).toMatchObject({ status: 400, body: { detail: expect.stringMatching(cause) } });
});

test('an id that comes again with other content refuses its own call and no other', async () => {
  const [taken] = story('conflict', 'r1', START, ['requested', 0]);
  const [innocent, bystander] = story('conflict', 'r2', START, ['requested', 0], ['executed', 1]);
  await post(taken);
  const [refused, accepted] = await Promise.all([post([innocent, { ...taken, amount: 1 }]), post(bystander)]);

  expect(refused).toMatchObject({ status: 409, body: { errors: [{ index: 1, field: 'id' }] } });
  expect(accepted.body.accepted).toBe(1);
  expect((await post(innocent)).body.accepted).toBe(1);
  expect((await post({ ...taken, gate: 'another', amount: 1 })).body.accepted).toBe(1);
});

test('each limit gives a 413', async () => {
  const before = await logSize();
  const [event] = story('limits', 'r1', START, ['requested', 0]);
  const [shown] = story('limits', 'r1', START, [
    'shown',
    0,
    { card: { version: '1', content: 'x'.repeat(2 ** 20 + 1) } },
  ]);
  const nested = JSON.parse('['.repeat(70) + ']'.repeat(70));
  const replies = [
    await post(Array(5001).fill(event)),
    await post(shown),
    await post({ ...event, payload: nested }),
    await post(gzipSync(Buffer.alloc(17 * 2 ** 20, ' ')), { 'content-encoding': 'gzip' }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([413, 413, 413, 413]);
  expect(await logSize()).toBe(before);
});

test('oddities are stored faithfully', async () => {
  const content = 'Pay 💸\0now\r\n\\N \ud83d "quoted" \u2028';
  const requestId = "a/b?c'\\ 💸";
  const events = story('odd/gate', requestId, START, ['shown', 0, { card: { version: 'v\\1', content } }]);
  await server.events(events);

  const history = await server.app.get(LedgerReader).history({ gate: 'odd/gate', requestId });
  expect(history?.entries.map(({ body }) => body)).toEqual(events);
  expect(
    await server.metrics({ gate: 'odd/gate', cardVersion: 'v\\1', by: 'action', ...MARCH }),
  ).toMatchObject([{ group: { action: null }, requests: 1 }]);
});

test('a whole decision expands to events, and a later undo adds only itself', async () => {
  const decision = {
    gate: 'whole',
    requestId: 'r1',
    action: 'refund',
    outcome: 'approve',
    reviewer: 'ana',
    decidedAt: START,
  };
  expect(await server.decisions([decision])).toMatchObject({ accepted: 2 });
  expect(await server.decisions([{ ...decision, undoneAt: '2026-03-03T09:00:00Z' }])).toMatchObject({
    accepted: 1,
    duplicates: 2,
  });

  const [row] = await server.metrics({ gate: 'whole', ...MARCH });
  expect(row).toMatchObject({ decisions: 1, undoRate: { count: 1, of: 1 }, tooFastRate: { value: null } });
  expect([row.readSeconds, row.elapsedSeconds]).toEqual(
    Array(2).fill({ of: 0, p10: null, p50: null, p90: null }),
  );
});

test('calls made at once get positions without a gap', async () => {
  const before = await logSize();
  const calls = Array.from({ length: 60 }, (_, n) => reviewed('crowd', `r${n}`, START));
  const replies = await Promise.all([...calls, ...calls].map((events) => post(events)));

  expect(replies.reduce((sum, { body }) => sum + body.accepted, 0)).toBe(180);
  expect(await server.app.get(Postgres).query('SELECT count(*), max(position) FROM ledger')).toEqual([
    { count: before + 180, max: before + 180 },
  ]);
});

test.each([
  "UPDATE ledger SET body = '{}'",
  'UPDATE ledger SET salt = NULL',
  "UPDATE ledger SET type = 'x'",
  'DELETE FROM ledger',
  'TRUNCATE ledger',
])('the database refuses %s', async (statement) => {
  await expect(server.app.get(Postgres).query(statement)).rejects.toThrow(/append-only/);
});

test('a batch id that is used again on another day is another click', async () => {
  const click = (day) =>
    [1, 2].map((n) => ({
      ...{ gate: 'clicks', requestId: `${day}-${n}`, action: 'refund', outcome: 'approve', reviewer: 'ana' },
      ...{ decidedAt: `${day}T09:00:00Z`, readMs: 60_000, batchId: '1' },
    }));
  await server.decisions([...click('2026-03-02'), ...click('2026-03-03')]);
  expect((await server.metrics({ gate: 'clicks', ...MARCH }))[0].readSeconds).toMatchObject({
    of: 4,
    p50: 30,
  });
});
