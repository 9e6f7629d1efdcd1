import { readFileSync } from 'node:fs';
import path from 'node:path';
import { REQUEST_COLUMNS } from '@gatewatch/core/exports/columns';
import { tableFromIPC } from 'apache-arrow';
import { parse } from 'csv-parse/sync';
import { parquetReadObjects } from 'hyparquet';
import { pagesOf } from '../src/exports/request-pages';
import { ClickHouse } from '../src/stores/clickhouse';
import { Postgres } from '../src/stores/postgres';
import { ADMIN_KEY } from './support/api-client';
import { answer, armGate } from './support/canaries';
import { gatewatch } from './support/command';
import { reviewed, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const MARCH = { gate: 'shop', from: '2026-03-01', to: '2026-03-31' };
const FORMULA = '=HYPERLINK("x";"y")';

async function download(kind, query) {
  const response = await fetch(`${server.url}/v1/exports/${kind}?${new URLSearchParams(query)}`, {
    headers: { authorization: `Bearer ${ADMIN_KEY}` },
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(bytes.toString());
  return bytes;
}

const lines = async (kind, query) =>
  String(await download(kind, { ...query, format: 'ndjson' }))
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const byId = (a, b) => a.requestId.localeCompare(b.requestId);

const asText = (row) => ({
  ...JSON.parse(JSON.stringify(row)),
  at: new Date(row.at).toISOString(),
  day: new Date(row.day).toISOString().slice(0, 10),
  decidedAt: row.decidedAt && new Date(row.decidedAt).toISOString(),
});

beforeAll(() =>
  server.events([
    ...reviewed('shop', 'a', '2026-03-02T09:00:00.123Z', {
      reviewer: 'Zoë 👩‍💻',
      amount: -19.99,
      currency: 'EUR',
      triggers: ['new', 'over'],
      seconds: 1,
    }),
    ...reviewed('shop', 'b', '2026-03-03T09:00:00Z', {
      reviewer: FORMULA,
      outcome: 'edit',
      payload: { amount: 90 },
      decided: { editedPayload: { amount: 40 } },
    }),
    ...reviewed('shop', 'c', '2026-03-04T09:00:00Z', {
      outcome: 'reject',
      payload: { to: 'x' },
      decided: { reason: { code: 'wrong_target', text: '@wrong\nperson' } },
    }),
    ...reviewed('shop', 'd', '2026-03-05T09:00:00Z', {
      outcome: 'reject',
      test: { kind: 'bad', template: 'swap' },
    }),
    ...story('shop', 'e', '2026-03-06T09:00:00Z', ['requested', 0], ['executed', 1], ['executed', 2]),
    ...reviewed('other', 'f', '2026-03-06T09:00:00Z'),
  ]),
);

test('the rows are those of the request list', async () => {
  const { requests } = await server.read('/v1/requests', MARCH);
  const expected = requests
    .toReversed()
    .map(({ refs, reviews, imported, erased, undone, test, ...request }) => {
      const { tooFast, ...review } = reviews[0] ?? { reviewer: null, outcome: null, readSeconds: null };
      return { ...request, ...review, testKind: test?.kind ?? null, testState: test?.state ?? null };
    });
  const rows = await lines('requests', MARCH);
  expect(rows).toMatchObject(expected);
  expect(rows.map(({ requestId, tooFast, undone }) => [requestId, tooFast, undone])).toEqual([
    ['a', true, null],
    ['b', null, null],
    ['c', null, null],
    ['d', null, null],
    ['e', null, null],
  ]);
  expect(await lines('requests', { ...MARCH, exception: 'executed_twice' })).toMatchObject([
    { requestId: 'e' },
  ]);
  expect(await lines('requests', { ...MARCH, reviewer: 'ana', reason: 'wrong_target' })).toMatchObject([
    { requestId: 'c' },
  ]);
});

test('Arrow and Parquet hold the same rows, with true types', async () => {
  const rows = await lines('requests', MARCH);
  const table = tableFromIPC(await download('requests', { ...MARCH, format: 'arrow' }));
  expect(
    table
      .toArray()
      .map((row) => asText(row.toJSON()))
      .sort(byId),
  ).toEqual(rows);
  const types = Object.fromEntries(table.schema.fields.map(({ name, type }) => [name, String(type)]));
  expect(types).toMatchObject({ at: 'Timestamp<MILLISECOND, UTC>', day: 'Date32<DAY>', amount: 'Float64' });

  const parquet = await download('requests', { ...MARCH, format: 'parquet' });
  expect((await parquetReadObjects({ file: new Uint8Array(parquet).buffer })).map(asText).sort(byId)).toEqual(
    rows,
  );
  const [read] = await server.app.get(ClickHouse).query(
    `SELECT toTypeName(at) AS time, toUnixTimestamp64Milli(at) AS ms, amount, triggers
     FROM format(Parquet, unhex('${parquet.toString('hex')}')) WHERE requestId = 'a'`,
  );
  expect(read).toEqual({
    time: "Nullable(DateTime64(3, 'UTC'))",
    ms: Date.parse(rows[0].at),
    amount: -19.99,
    triggers: ['new', 'over'],
  });
});

test.each([1, 401])('%i approvals after a rejection are marked', async (count) => {
  const gate = `again-${count}`;
  const asked = (id, at, outcome) => reviewed(gate, id, at, { payload: { to: 'x' }, outcome });
  const approved = Array.from({ length: count }, (_, n) =>
    asked(`yes${n}`, '2026-03-03T09:00:00Z', 'approve'),
  );
  await server.events([...asked('no', '2026-03-02T09:00:00Z', 'reject'), ...approved.flat()]);
  const rows = await lines('requests', { ...MARCH, gate });
  expect(rows.map(({ exceptions }) => exceptions)).toEqual([
    [],
    ...Array(count).fill(['approved_after_rejection']),
  ]);
});

test('an empty export still has its columns', async () => {
  const none = { ...MARCH, action: 'none' };
  const table = tableFromIPC(await download('requests', { ...none, format: 'arrow' }));
  expect([table.numRows, table.schema.names]).toEqual([0, Object.keys(REQUEST_COLUMNS)]);
  const parquet = await download('requests', { ...none, format: 'parquet' });
  expect(await parquetReadObjects({ file: new Uint8Array(parquet).buffer })).toEqual([]);
  expect(parse(await download('requests', none), { bom: true })).toEqual([Object.keys(REQUEST_COLUMNS)]);
});

test('in CSV a formula stays text and a negative amount stays a number', async () => {
  const rows = parse(await download('requests', MARCH), { bom: true, columns: true });
  expect(rows[0]).toMatchObject({
    amount: '-19.99',
    reviewer: 'Zoë 👩‍💻',
    triggers: '["new","over"]',
    undone: '',
  });
  expect(rows[1].reviewer).toBe(`'${FORMULA}`);
});

test('metrics export flat, and unknown stays null', async () => {
  const query = { ...MARCH, by: 'day,reviewer' };
  const [{ approvalRate, readSeconds }] = await server.metrics(query);
  const table = tableFromIPC(await download('metrics', { ...query, format: 'arrow' }));
  expect(table.numRows).toBe(4);
  expect(table.get(0).toJSON()).toMatchObject({
    day: Date.parse('2026-03-02'),
    reviewer: 'Zoë 👩‍💻',
    approvalRate: 1,
    approvalRateLow: approvalRate.low,
    catchRate: null,
    readSecondsP50: readSeconds.p50,
  });
});

test('evals give edits and rejections, and no test or name', async () => {
  const rows = await lines('evals', MARCH);
  expect(rows).toMatchObject([
    {
      requestId: 'c',
      outcome: 'reject',
      reasonCode: 'wrong_target',
      reason: '@wrong\nperson',
      before: { to: 'x' },
      after: null,
    },
    { requestId: 'b', outcome: 'edit', before: { amount: 90 }, after: { amount: 40 } },
  ]);
  expect(rows[0]).not.toHaveProperty('reviewer');
});

test('an undecided canary is absent until its gate reports it, and then reads as a real request', async () => {
  const canaries = await armGate(server, 'armed');
  await server.post(`${canaries}/plant`, { kind: 'bad' });
  const [canary] = (await server.post(`${canaries}/claim`, {})).canaries;
  const found = () => lines('requests', { gate: 'armed', requestId: canary.requestId });
  expect(await found()).toEqual([]);

  const [requested, shown, decided] = answer('armed', new Date().toISOString(), canary, 'ana', 'reject');
  await server.events([requested, shown]);
  expect(await found()).toMatchObject([
    { status: 'pending', testKind: null, testState: null, template: null },
  ]);
  expect(await lines('requests', { gate: 'armed', only: 'tests' })).toEqual([]);
  expect(await lines('metrics', { gate: 'armed', by: 'template' })).toMatchObject([{ template: null }]);

  await server.events([decided]);
  expect(await found()).toMatchObject([{ testKind: 'bad', testState: 'caught' }]);
  expect(await lines('evals', { gate: 'armed' })).toEqual([]);
});

test('exports keep to the key’s gates, and are logged without the people they asked about', async () => {
  const auditor = await server.as('auditor', { name: 'outside', gates: ['other'] });
  const { body } = await auditor.send(
    'GET',
    '/v1/exports/requests?from=2026-03-01&to=2026-03-31&reviewer=ana',
  );
  expect(parse(body, { columns: true })).toMatchObject([{ requestId: 'f' }]);
  expect((await auditor.send('GET', '/v1/exports/requests?gate=shop')).status).toBe(403);
  const logged = await server.app
    .get(Postgres)
    .query("SELECT body FROM ledger WHERE type = 'exported' AND gate = 'other'");
  expect(logged.map((row) => JSON.parse(row.body))).toMatchObject([
    {
      actor: 'outside',
      detail: { of: 'requests', format: 'csv', from: '2026-03-01', filters: { reviewer: true } },
    },
  ]);
});

test('the command takes its format from the file’s name', async () => {
  const file = path.join(server.env.GATEWATCH_DATA_DIR, 'out.arrow');
  const env = { GATEWATCH_URL: server.url, GATEWATCH_KEY: ADMIN_KEY };
  const { stderr } = await gatewatch(
    ['export', 'requests', '--gate', 'shop', '--from', '2026-03-04', '--to', '2026-03-31', '-o', file],
    env,
  );
  expect(stderr).toBe('Exported requests from 2026-03-04 to 2026-03-31.\n');
  expect(tableFromIPC(readFileSync(file)).numRows).toBe(3);
});

test('pages join small days and split large ones', () => {
  const days = [4, 5, 25, 3, 8].map((rows, index) => ({ day: `d${index}`, rows }));
  expect(pagesOf(days, 10).map(({ from, to, part, parts }) => `${from}-${to} ${part}/${parts}`)).toEqual([
    'd0-d1 0/1',
    'd2-d2 0/3',
    'd2-d2 1/3',
    'd2-d2 2/3',
    'd3-d3 0/1',
    'd4-d4 0/1',
  ]);
});

test('the command refuses to write under the extension of a format that it does not have', async () => {
  expect(await gatewatch(['export', 'requests', '-o', 'requests.xlsx'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot export as .xlsx'),
  });
});
