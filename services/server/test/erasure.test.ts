import { DAY, HOUR } from '@gatewatch/core/time/calendar';
import { RetentionJob } from '../src/audit/retention.job';
import { Ledger } from '../src/ledger/ledger';
import { ClickHouse } from '../src/stores/clickhouse';
import { Postgres } from '../src/stores/postgres';
import { reviewed, secondsAfter, story } from './support/events';
import { downloadPack } from './support/packs';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };

const record = (gate, id) => server.read(`/v1/gates/${gate}/requests/${id}`);
const erase = (gate, id) =>
  server.send('POST', `/v1/gates/${gate}/requests/${id}/erasure`, { reason: 'ticket 7' });
const numbers = async (gate) => [
  await server.metrics({ gate, ...MARCH }),
  (await server.read('/v1/exceptions', { gate, ...MARCH })).exceptions,
];

/** Every table of both stores, and what the endpoints give, as one text. */
async function everything(gate) {
  const [postgres, clickHouse] = [server.app.get(Postgres), server.app.get(ClickHouse)];
  const all: unknown[] = [];
  for (const { name } of await postgres.query<{ name }>(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'",
  ))
    all.push(await postgres.query(`SELECT * FROM ${name}`));
  all.push(
    await postgres.query(
      "SELECT histogram_bounds::text, most_common_vals::text FROM pg_stats WHERE schemaname = 'public'",
    ),
  );
  for (const { name } of await clickHouse.query<{ name }>('SHOW TABLES'))
    all.push(await clickHouse.query(`SELECT * FROM ${name}`));
  const { requests } = await server.read('/v1/requests', { gate, ...MARCH });
  for (const { requestId } of requests) all.push(await record(gate, requestId));
  all.push(
    await server.metrics({ gate, ...MARCH, by: 'reviewer' }),
    await server.get('/v1/log/entries', { count: 5000 }),
  );
  all.push(
    (await downloadPack(server.url, server.env.GATEWATCH_DATA_DIR, gate, { ...MARCH, seed: 's' })).files,
  );
  for (const kind of ['requests', 'evals'])
    all.push(await server.read(`/v1/exports/${kind}`, { gate, ...MARCH }));
  return JSON.stringify(all);
}

test('erasing requests removes their content and people, and keeps every count and exception', async () => {
  const card = { version: 'v1', content: `Refund to Quillfeather ${'word '.repeat(300)}` };
  const payload = { to: { account: 'Quillfeather' }, amount: 40 };
  const about = {
    reviewer: 'marisol',
    card,
    payload,
    refs: ['Quillfeather-1'],
    tags: ['Quillfeather'],
    facts: ['Quillfeather'],
  };
  const edit = (changes) => ({ outcome: 'edit', decided: { editedPayload: { ...payload, ...changes } } });
  const bad = { test: { kind: 'bad', defectField: 'to.account' } };
  const events = [
    ...reviewed('wipe', 'plain', START, { ...about, eligible: ['marisol'] }),
    ...story(
      'wipe',
      'plain',
      START,
      ['executed', 90, { payload }],
      ['undone', 99, { actor: 'marisol', reason: 'Quillfeather' }],
    ),
    ...reviewed('wipe', 'swapped', START, { ...about, requester: 'marisol' }),
    ...story('wipe', 'swapped', START, ['executed', 90, { payload: { to: 'other' } }]),
    ...reviewed('wipe', 'raised', START, { ...about, ...edit({ amount: 50 }) }),
    ...reviewed('wipe', 'refused', START, {
      ...about,
      outcome: 'reject',
      decided: { reason: { text: 'Quillfeather' } },
    }),
    ...reviewed('wipe', 'mended', START, { ...about, ...bad, ...edit({ to: { account: 'right' } }) }),
    ...reviewed('wipe', 'unmended', START, { ...about, ...bad, ...edit({ amount: 1 }) }),
    ...reviewed('wipe', 'unshown', START, about),
  ];
  const detail = {
    kind: 'bad',
    action: 'refund',
    template: 't',
    family: 'f',
    defect: 'Quillfeather',
    clues: ['absent'],
  };
  await server.app
    .get(Ledger)
    .record({ type: 'canary_planted', gate: 'wipe', requestId: 'unshown', actor: 'gatewatch', detail });
  await server.events(events);
  const before = await numbers('wipe');
  expect(before[0]).toMatchObject([{ tooFastRate: { count: 2 }, catchRate: { count: 1, of: 3 } }]);
  expect(before[1]).toHaveLength(3);
  await server.app.get(Postgres).query('ANALYZE');
  expect(await everything('wipe')).toMatch(/Quillfeather[^]*marisol/);

  for (const id of new Set(events.map(({ requestId }) => requestId)))
    expect((await erase('wipe', id)).body.requests).toBe(1);
  expect(await everything('wipe')).not.toMatch(/Quillfeather|marisol/i);
  expect(await numbers('wipe')).toEqual(before);
  for (const query of [{ q: 'Quillfeather' }, { ref: 'Quillfeather-1' }])
    expect((await server.read('/v1/requests', { gate: 'wipe', ...MARCH, ...query })).total).toBe(0);

  expect((await server.events(events)).accepted).toBe(0);
  await server.post('/v1/rebuild');
  expect(await everything('wipe')).not.toMatch(/Quillfeather|marisol/i);
  expect(await numbers('wipe')).toEqual(before);
  expect((await erase('wipe', 'plain')).body).toEqual({ entries: 0, requests: 0 });
  expect(await record('wipe', 'plain')).toMatchObject({
    erased: true,
    proof: { faults: [] },
    operations: [{ type: 'content_erased' }],
  });
  expect((await server.get('/v1/gates/wipe/retention')).erasures[0]).toMatchObject({
    of: 'request',
    actor: 'admin',
    reason: 'ticket 7',
  });
});

test('erasing a person leaves their counts under a pseudonym, and everyone and everything else', async () => {
  const encoded = { version: 'v1', encoding: 'base64', content: btoa('For THANDEKA Okoro: refund the lamp') };
  await server.events([
    ...reviewed('person', 'own', START, { reviewer: 'thandeka', requester: 'thandeka', card: encoded }),
    ...reviewed('person', 'listed', START, {
      reviewer: 'bo',
      eligible: ['bo', 'thandeka'],
      tags: { owner: 'thandeka' },
      payload: { thandeka: 1 },
    }),
    ...reviewed('person', 'unrelated', START, { reviewer: 'bo' }),
  ]);
  const theirs = await server.as('lead', { name: 'thandeka' });
  await theirs.call('PATCH', '/v1/gates/person/settings', { changes: { wordsPerMinute: 200 } });
  const before = await numbers('person');
  const person = { name: 'thandeka', aliases: ['Thandeka Okoro'], reason: 'Thandeka asked' };
  expect(await server.post('/v1/people/erasure', { ...person, dryRun: true })).toEqual({
    entries: 6,
    requests: 2,
  });
  expect(await everything('person')).toContain('thandeka');

  await server.post('/v1/people/erasure', person);
  expect(await everything('person')).not.toMatch(/thandeka|okoro/i);
  expect(await numbers('person')).toEqual(before);
  const { card, reviews } = await record('person', 'own');
  expect(atob(card.content)).toBe(`For ${reviews[0].reviewer}: refund the lamp`);
  expect((await record('person', 'unrelated')).erased).toBe(false);

  await server.events(
    story('person', 'listed', new Date(Date.now() + 1000).toISOString(), [
      'executed',
      0,
      { payload: { thandeka: 1 } },
    ]),
  );
  expect((await record('person', 'listed')).exceptions).toEqual([]);
});

test('a name that is also a word of the format changes no outcome', async () => {
  await server.events([
    ...reviewed('word', 'a', START, { reviewer: 'approve' }),
    ...reviewed('word', 'b', START, { reviewer: 'approve.two' }),
  ]);
  await server.post('/v1/people/erasure', { name: 'approve' });
  expect((await record('word', 'a')).reviews).toMatchObject([
    { outcome: 'approve', reviewer: expect.stringMatching(/^erased-/) },
  ]);
  expect((await record('word', 'b')).reviews).toMatchObject([{ reviewer: 'approve.two' }]);
});

test('only an admin erases, and a legal hold stops even them', async () => {
  await server.events(reviewed('held', 'r', START, { reviewer: 'witness' }));
  expect((await (await server.as('lead')).send('POST', '/v1/gates/held/requests/r/erasure')).status).toBe(
    403,
  );
  expect((await erase('held', 'none')).status).toBe(404);
  expect((await server.send('POST', '/v1/gates/held/holds', { requestId: 'typo', reason: 'x' })).status).toBe(
    404,
  );

  const { id } = await server.post('/v1/gates/held/holds', { reason: 'case 12' });
  expect(await erase('held', 'r')).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('case 12') },
  });
  expect((await server.send('POST', '/v1/people/erasure', { name: 'witness' })).status).toBe(409);
  expect((await record('held', 'r')).erased).toBe(false);
  await server.call('DELETE', `/v1/gates/held/holds/${id}`);
  expect((await erase('held', 'r')).status).toBe(200);
});

describe('reconciliation', () => {
  const reconcile = (file, query = {}) =>
    server.send('POST', `/v1/gates/bank/reconciliation?${new URLSearchParams({ ...MARCH, ...query })}`, file);
  const paying = (id, amount, more = {}, start = START) =>
    reviewed('bank', id, start, {
      refs: [`IN-${id}`],
      amount,
      currency: 'EUR',
      payload: { cents: amount * 100, amountCents: amount * 100 },
      ...more,
    });
  const ROWS = [
    ['a', 1],
    ['a', 1200.5],
    ['edited', 30],
    ['refused', 10],
    ['more', 99],
    ['auto', 5],
    ['february', 7],
    ['stranger', 3],
  ];

  beforeAll(() =>
    server.events([
      ...paying('a', 1200.5),
      ...paying('edited', 40, { outcome: 'edit', decided: { editedPayload: { amountCents: 3000 } } }),
      ...paying('refused', 10, { outcome: 'reject' }),
      ...paying('more', 10),
      ...paying('unpaid', 10),
      ...paying('february', 7, {}, '2026-02-27T09:00:00Z'),
      ...story('bank', 'auto', START, ['requested', 0, { route: 'auto', refs: ['IN-auto'] }]),
    ]),
  );

  test.each([
    ['a clean file', `ref,amount\n${ROWS.map(([id, amount]) => `IN-${id},${amount}`).join('\n')}`, {}],
    ['NDJSON', ROWS.map(([id, amount]) => JSON.stringify({ requestId: id, amount })).join('\n'), {}],
    [
      "a bank's export",
      `\uFEFFPayments in March\r\n\r\nInvoice;Paid\r\n${ROWS.map(([id, amount]) => `in-${id};-${amount.toLocaleString('de', { minimumFractionDigits: 2 })} €`).join('\r\n')}\r\n`,
      { idColumn: 'invoice', amountColumn: 'paid' },
    ],
  ])('of %s lists actions with no approval and approvals with no action', async (_, file, query) => {
    const { body } = await reconcile(file, query);
    expect(body).toMatchObject({
      actions: 8,
      approved: 3,
      unattended: 1,
      withoutAction: [{ requestId: 'unpaid' }],
    });
    expect(body.withoutApproval.map(({ cause, request }) => [cause, request?.requestId])).toEqual([
      ['repeated', 'a'],
      ['rejected', 'refused'],
      ['other_amount', 'more'],
      ['unknown', undefined],
    ]);
  });

  test.each([
    ['Invoice,Paid\nIN-a,1', 'The file has: Invoice, Paid'],
    ['ref,amount\nIN-a,lots', 'Row 2, amount: "lots" is not a number'],
    ['ref;amount\nIN-a;1.200', 'can be read either way'],
    ['ref,amount\n', 'no rows'],
  ])('refuses %j', async (file, message) => {
    expect(await reconcile(file)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(message) },
    });
  });
});

test('retention erases nothing by default, then only what is old enough and not on hold', async () => {
  const recent = secondsAfter(START, 20 * 86_400);
  await server.events([
    ...['old', 'held', 'undone'].flatMap((id) => reviewed('kept', id, START, { payload: { id } })),
    ...story('kept', 'undone', recent, ['undone', 0]),
    ...reviewed('kept', 'recent', recent),
  ]);
  await server.post('/v1/gates/kept/holds', { requestId: 'held', reason: 'case 13' });
  server.clock.set(Date.parse(START) + 40 * DAY);
  async function erasedAfter(wait) {
    server.clock.advance(wait);
    await server.app.get(RetentionJob).tick();
    const { requests } = await server.read('/v1/requests', { gate: 'kept', ...MARCH });
    return requests.filter(({ erased }) => erased).map(({ requestId }) => requestId);
  }
  expect(await erasedAfter(0)).toEqual([]);
  server.clock.advance(HOUR);
  await server.call('PUT', '/v1/gates/kept/retention', { days: 30 });
  expect(await erasedAfter(0)).toEqual([]);
  expect(await erasedAfter(HOUR)).toEqual(['old']);
  expect(await erasedAfter(HOUR)).toEqual(['old']);
  expect(await server.get('/v1/gates/kept/retention')).toMatchObject({
    days: 30,
    holds: [{ requestId: 'held' }],
  });
});

test('a hold or a retention period on a mistyped gate is refused', async () => {
  await server.call('PATCH', '/v1/gates/mistyped/settings', { changes: { ceilingAmount: 5 } });
  const hold = await server.send('POST', '/v1/gates/mistyped/holds', { reason: 'case 14' });
  const retention = await server.send('PUT', '/v1/gates/mistyped/retention', { days: 30 });
  for (const reply of [hold, retention])
    expect(reply).toMatchObject({ status: 404, body: { errors: [{ field: 'gate' }] } });
});
