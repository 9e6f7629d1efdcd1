import { reviewed, secondsAfter, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const DAYS = 86_400;
const NO_RATE = { count: 0, of: 0, value: null, low: null, high: null };

beforeAll(() => server.clock.set('2026-03-31T12:00:00Z'));

const one = async (gate, query = {}) => (await server.metrics({ gate, ...MARCH, ...query }))[0];

test('outcomes and times, for the gate and for each reviewer', async () => {
  await server.events([
    ...reviewed('basic', 'r1', START, { seconds: 2 }),
    ...reviewed('basic', 'r2', START, { seconds: 10 }),
    ...reviewed('basic', 'r3', START, { seconds: 30, outcome: 'edit' }),
    ...reviewed('basic', 'r4', START, { seconds: 400, outcome: 'reject', reviewer: 'ben' }),
    ...story('basic', 'r5', START, ['requested', 0], ['decided', 1, { outcome: 'approve', by: 'rule' }]),
    ...story('basic', 'r6', START, ['requested', 0], ['expired', 900]),
  ]);

  expect(await one('basic')).toMatchObject({
    requests: 6,
    decisions: 4,
    approvalRate: {
      count: 2,
      of: 4,
      value: 0.5,
      low: expect.closeTo(0.15, 3),
      high: expect.closeTo(0.85, 3),
    },
    editShare: { count: 1, of: 2 },
    expiryRate: { count: 1, of: 6 },
    tooFastRate: { count: 1, of: 2 },
    readSeconds: { of: 4, p10: 4.4, p50: 20, p90: 289 },
    elapsedSeconds: { of: 4, p50: 80 },
    catchRate: NO_RATE,
    undoRate: NO_RATE,
    gateRate: NO_RATE,
    traceOpenRate: NO_RATE,
  });
  expect(await server.metrics({ gate: 'basic', by: 'reviewer', ...MARCH })).toMatchObject([
    { group: { reviewer: 'ana' }, decisions: 3, readSeconds: { p50: 10 } },
    { group: { reviewer: 'ben' }, decisions: 1, readSeconds: { p50: 400 } },
  ]);
  expect(await one('basic', { elapsed: false })).toEqual({
    ...(await one('basic')),
    elapsedSeconds: undefined,
  });
  expect(await one('basic', { reviewer: 'nobody' })).toMatchObject({ requests: 0, approvalRate: NO_RATE });
});

test('a person decides once, by their last word; two people decide twice on one request', async () => {
  await server.events(
    story(
      'twice',
      'r1',
      START,
      ['requested', 0],
      ['decided', 5, { reviewer: 'ana', outcome: 'approve' }],
      ['decided', 6, { reviewer: 'ana', outcome: 'reject' }],
      ['decided', 7, { reviewer: 'ana', outcome: 'ask' }],
      ['decided', 8, { reviewer: 'ben', outcome: 'approve' }],
    ),
  );
  expect(await one('twice')).toMatchObject({ requests: 1, decisions: 2, rejectRate: { count: 1 } });
  expect(await one('twice', { reviewer: 'ana' })).toMatchObject({
    requests: 1,
    rejectRate: { count: 1, of: 1 },
  });
});

test('tests are scored, and change no real number but read time', async () => {
  const bad = { test: { kind: 'bad', defectField: 'amount' }, payload: { amount: 90, note: 'a' } };
  const edit = (editedPayload) => ({ ...bad, outcome: 'edit', decided: { editedPayload } });
  await server.events([
    ...reviewed('tests', 'rejected', START, { ...bad, outcome: 'reject' }),
    ...reviewed('tests', 'approved', START, bad),
    ...reviewed('tests', 'mended', START, edit({ amount: 9, note: 'a' })),
    ...reviewed('tests', 'reworded', START, edit({ amount: 90, note: 'b' })),
    ...story(
      'tests',
      'timed out',
      START,
      ['requested', 0, bad],
      ['decided', 9, { outcome: 'reject', by: 'timeout' }],
    ),
    ...reviewed('tests', 'control', START, { test: { kind: 'good' }, outcome: 'reject' }),
  ]);
  expect(await one('tests')).toMatchObject({
    requests: 0,
    decisions: 0,
    catchRate: { count: 2, of: 4 },
    falseRejectRate: { count: 1, of: 1 },
    otherTests: { expired: 1 },
    expiryRate: NO_RATE,
    readSeconds: { of: 5 },
    elapsedSeconds: { of: 0 },
  });
});

test('undo counts only requests old enough to have been undone', async () => {
  const undone = (id, start, days) => [
    ...reviewed('undo', id, start),
    ...story('undo', id, start, ['undone', days * DAYS]),
  ];
  await server.events([
    ...undone('soon', START, 2),
    ...undone('late', START, 9),
    ...reviewed('undo', 'kept', '2026-03-24T11:00:00Z'),
    ...undone('too recent', '2026-03-24T13:00:00Z', 1),
    ...reviewed('undo', 'rejected', START, { outcome: 'reject' }),
  ]);
  expect(await one('undo')).toMatchObject({
    undoRate: { count: 1, of: 3 },
    undo: { tooRecent: 1, everUndone: 3 },
  });
});

test('gate rate counts tallies and unattended requests, and only where it means something', async () => {
  await server.events([
    ...reviewed('rate', 'r1', START),
    ...story('rate', 'r1', START, ['trace_opened', 65, { reviewer: 'ana' }]),
    ...story('rate', 'r2', START, ['requested', 0, { route: 'auto' }]),
    ...[10, 8].map((count) => ({
      id: `t${count}`,
      type: 'tallied',
      gate: 'rate',
      at: START,
      action: 'refund',
      count,
    })),
  ]);
  expect(await one('rate')).toMatchObject({
    gateRate: { count: 1, of: 20 },
    traceOpenRate: { count: 1, of: 1 },
  });
  expect((await one('rate', { by: 'reviewer' })).gateRate).toEqual(NO_RATE);
});

test('one click shares its time among its requests, even when they arrive apart', async () => {
  const bulk = (id) => reviewed('bulk', id, START, { decided: { batchId: 'b1', readMs: 12_000 } });
  await server.events(bulk('r1'));
  expect((await one('bulk')).readSeconds.p50).toBe(12);
  await server.events([...bulk('r2'), ...bulk('r3')]);
  expect(await one('bulk')).toMatchObject({
    readSeconds: { of: 3, p10: 4, p90: 4 },
    tooFastRate: { count: 3 },
  });

  const anHourLater = secondsAfter(START, 3600);
  await server.events(reviewed('bulk', 'r4', anHourLater, { decided: { batchId: 'b1', readMs: 30_000 } }));
  expect((await one('bulk')).readSeconds).toMatchObject({ of: 4, p50: 4, p90: 22.2 });
});

test('a long card has a longer budget, and a negative time is set aside', async () => {
  const card = {
    version: 'long',
    mediaType: 'text/html',
    content: `<style>a b c</style>${'<p>word</p>'.repeat(238)}`,
  };
  await server.events([
    ...reviewed('budget', 'r1', START, { card, seconds: 19 }),
    ...reviewed('budget', 'r2', START, { card, seconds: 20.1 }),
    ...reviewed('budget', 'r3', START, { seconds: -5 }),
  ]);
  expect(await one('budget')).toMatchObject({
    tooFastRate: { count: 1, of: 3 },
    readSeconds: { of: 2 },
    negativeTimes: 1,
  });

  await server.call('PATCH', '/v1/gates/budget/settings', {
    action: 'refund',
    changes: { tooFastShare: 0.5 },
  });
  expect((await one('budget')).tooFastRate.count).toBe(2);
});

test('every dimension groups', async () => {
  const described = { triggers: ['amount', 'new payee'], agent: { version: '7' }, outcome: 'reject' };
  await server.events([
    ...reviewed('dims', 'r1', '2026-03-04T09:00:00Z', {
      ...described,
      decided: { reason: { code: 'wrong_value' } },
    }),
    ...reviewed('dims', 'r2', '2026-03-09T17:00:00Z'),
  ]);
  const groups = async (by) =>
    (await server.metrics({ gate: 'dims', by, ...MARCH })).map(({ group }) => group[by]);
  expect(await groups('trigger')).toEqual(['amount', 'new payee', null]);
  expect(await groups('reason')).toEqual(['wrong_value', null]);
  expect(await groups('agentVersion')).toEqual(['7', null]);
  expect(await groups('hour')).toEqual([9, 17]);
  expect(await groups('week')).toEqual(['2026-03-02', '2026-03-09']);
  expect(
    await server.metrics({ gate: 'dims', by: 'gate,cardVersion,day', trigger: 'amount', ...MARCH }),
  ).toMatchObject([
    { group: { gate: 'dims', cardVersion: 'v1', day: '2026-03-04' }, readSeconds: { of: 1 } },
  ]);
});

test("days follow the gate's time zone across daylight saving", async () => {
  // In New York, 8 March 2026 runs from 05:00 UTC for 23 hours.
  const times = [
    '2026-03-08T04:59:00Z',
    '2026-03-08T05:00:00Z',
    '2026-03-09T03:59:00Z',
    '2026-03-09T04:00:00Z',
  ];
  await server.events(times.flatMap((time) => reviewed('zone', time, time)));
  const days = async () =>
    (await server.metrics({ gate: 'zone', by: 'day', ...MARCH })).map((row) => [row.group.day, row.requests]);
  expect(await days()).toEqual([
    ['2026-03-08', 2],
    ['2026-03-09', 2],
  ]);

  await server.call('PATCH', '/v1/gates/zone/settings', { changes: { timeZone: 'America/New_York' } });
  expect(await days()).toEqual([
    ['2026-03-07', 1],
    ['2026-03-08', 2],
    ['2026-03-09', 1],
  ]);
  expect((await one('zone', { from: '2026-03-08', to: '2026-03-08' })).requests).toBe(2);
});

test('the window is the last 28 days by default', async () => {
  await server.events([
    ...reviewed('window', 'in', '2026-03-04T00:00:00Z'),
    ...reviewed('window', 'out', '2026-03-03T23:00:00Z'),
  ]);
  expect(await server.read('/v1/metrics', { gate: 'window' })).toMatchObject({
    from: '2026-03-04',
    rows: [{ requests: 1 }],
  });
});

test.each([
  ['by=colour', /by\.0 must be one of/],
  ['from=March', /from must be a date/],
  ['from=2026-03-05&to=2026-03-01', /from must not be after/],
  ['gaet=x', /gaet is not a known field/],
  ['minPosition=99999999', /past the end of the log/],
])('%s is refused', async (query, detail) => {
  expect(await server.send('GET', `/v1/metrics?${query}`)).toMatchObject({
    status: 400,
    body: { detail: expect.stringMatching(detail) },
  });
});

test('a setting out of range is refused with its bounds', async () => {
  const { status, body } = await server.send('PATCH', '/v1/gates/g/settings', {
    changes: { wordsPerMinute: 5 },
  });
  expect([status, body.detail]).toEqual([400, 'changes.wordsPerMinute must be between 50 and 1000']);
});
