import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import writeXlsxFile from 'write-excel-file/node';
import { Postgres } from '../src/stores/postgres';
import { gatewatch } from './support/command';
import { reviewed } from './support/events';
import { freshStores } from './support/stores';
import { useServer } from './support/test-server';

const server = useServer();
const YEAR = { from: '2026-01-01', to: '2026-12-31' };

async function send(file, query = '', client = server) {
  const response = await client.send('POST', `/v1/imports?${query}`, file);
  if (response.body.stored) await server.read('/v1/gates', { minPosition: response.body.stored.position });
  return response;
}
const check = async (file, query = '') => (await send(file, `dryRun=true&${query}`)).body;
const numbers = async (gate) => (await server.metrics({ gate, ...YEAR }))[0];
const table = (...rows) =>
  ['gate,action,reviewer,outcome,decided_at,amount', ...rows.map((row) => `g,refund,ana,${row}`)].join('\n');

describe('a file as people save it', () => {
  const HEADER = ['Queue', 'Action', 'Approver', 'Decision', 'Decided At', 'Amount (EUR)', 'Comment'];
  const OBJECTS = [
    {
      gate: 'g',
      action: 'refund',
      reviewer: 'Zoë',
      outcome: 'approve',
      decidedAt: '2026-03-14T09:30:05.000Z',
      amount: 12400.5,
      currency: 'EUR',
    },
    {
      gate: 'g',
      action: 'refund',
      reviewer: 'Li',
      outcome: 'reject',
      decidedAt: '2026-04-01T17:00:00.000Z',
      amount: 340,
      currency: 'EUR',
      reason: { text: 'a, "b"; c' },
    },
  ];
  const date = (index) => ({ value: new Date(OBJECTS[index].decidedAt), format: 'dd/mm/yyyy hh:mm' });
  const sheet = [
    HEADER,
    ['g', 'refund', 'Zoë', 'accept', date(0), 12400.5],
    [],
    ['g', 'refund', 'Li', 'denied', date(1), 340, 'a, "b"; c'],
  ];
  const workbook = (...sheets) =>
    writeXlsxFile(sheets.map(([name, data]) => ({ sheet: name, data }))).toBuffer();

  test.each([
    [
      'semicolons, a title and a total',
      () =>
        `\uFEFFApprovals, spring\r\n\r\n${HEADER.join(';')}\r\ng;refund;Zoë;Approved;14.03.2026 09:30:05;12.400,50;\r\n;;;\r\ng;refund; Li ;DECLINED;01.04.2026 17:00;340,00;"a, ""b""; c"\r\nTotal;;;;;12.740,50;`,
    ],
    [
      'tabs',
      () =>
        `${HEADER.join('\t')}\ng\trefund\tZoë\tyes\t3/14/2026 9:30:05 AM\t€12,400.50\ng\trefund\tLi\tno\t4/1/2026 5:00 PM\t340\ta, "b"; c\n`,
    ],
    ['NDJSON', () => OBJECTS.map((object) => JSON.stringify(object)).join('\r\n\r\n')],
    ['a JSON array', () => JSON.stringify(OBJECTS, null, 2)],
    ['a JSON array under a key', () => JSON.stringify({ total: 2, decisions: OBJECTS })],
    ['a workbook with a sheet of notes', () => workbook(['Notes', [['Read me']]], ['Data', sheet])],
  ])('%s', async (_, fileOf) => {
    const clean = await check(JSON.stringify(OBJECTS));
    expect(clean.preview).toMatchObject(OBJECTS);
    expect(await check(await fileOf())).toMatchObject({ preview: clean.preview, questions: [], faults: [] });
  });

  test('of two sheets with decisions, the user chooses', async () => {
    const file = await workbook(['March', sheet], ['April', sheet.slice(0, 2)]);
    expect((await check(file)).questions).toMatchObject([{ option: 'sheet' }]);
    expect(await check(file, 'sheet=April')).toMatchObject({ rows: 1, questions: [] });
  });

  test('another encoding is refused until it is named', async () => {
    const file = Buffer.from(table('approve,2026-03-14,1').replace('ana', 'Zoë'), 'latin1');
    expect((await check(file)).detail).toMatch(/not utf-8 text/);
    expect((await check(file, 'encoding=windows-1252')).preview).toMatchObject([{ reviewer: 'Zoë' }]);
  });
});

test('what is ambiguous is asked, and the answers are used', async () => {
  const file = table('LGTM,01/02/2026 10:00,1.234', 'pending,02/02/2026 10:00,5');
  const { status, body } = await send(file);
  expect([status, body.errors.map(({ field }) => field)]).toEqual([
    400,
    ['outcome', 'outcome', 'dateOrder', 'decimal'],
  ]);
  expect(
    await check(file, 'outcome=lgtm=approve&outcome=pending=skip&dateOrder=day-first&decimal=comma'),
  ).toMatchObject({
    rows: 1,
    questions: [],
    preview: [{ outcome: 'approve', decidedAt: '2026-02-01T10:00:00.000Z', amount: 1234 }],
  });
  const mixed = table('approve,01/02/2026,1', 'approve,13/02/2026,1', 'approve,02/13/2026,1');
  expect((await check(mixed)).questions).toMatchObject([{ option: 'dateOrder' }]);
});

test('one fault stores nothing, and each is named by row, column and value', async () => {
  const good = Array(2500).fill('approve,2026-03-14,1');
  const file = table(...good, 'approve,2026-02-30,lots', 'approve,2026-03-14,1,200.00');
  expect((await send(file, 'set=gate=faulty')).status).toBe(400);
  expect((await check(file)).faults).toMatchObject([
    { row: 2502, column: 'decided_at', value: '2026-02-30' },
    { row: 2502, column: 'amount', value: 'lots' },
    { row: 2503, message: expect.stringMatching(/more cells than the header/) },
  ]);
  expect(await server.app.get(Postgres).query("SELECT 1 FROM ledger WHERE gate = 'faulty'")).toEqual([]);
});

test.each([
  ['', /no rows/],
  [table('approve,2026-03-14,"1', 'approve,2026-03-14,2'), /Row 2 has a quote that is never closed/],
  [
    table('approve,2026-03-14,"1', 'approve,2026-03-14,2', 'approve,2026-03-14,"3"'),
    /row 2: has a quote that is never closed/,
  ],
  ['[{"gate":"g"},{"gate"', /not valid JSON at row 2/],
  ['PK\x03\x04 cut short', /not a readable xlsx/],
])('a broken file is refused: %#', async (file, detail) => {
  expect((await send(file)).body).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
});

test('a row past the limit is refused', async () => {
  const { body } = await send(table(`approve,2026-03-14${','.repeat(9 * 2 ** 20)}`));
  expect(body).toMatchObject({ status: 413, detail: expect.stringMatching(/Row 2 is over 8 MiB/) });
});

test('rows that are alike are two decisions, and a longer export adds only what is new', async () => {
  const short = 'Who,Verdict\nana,approve\nana,approve\nben,reject\n';
  const flags = 'map=reviewer=who&set=gate=alike&set=action=refund';
  expect((await check(short, flags)).questions).toMatchObject([{ option: 'date' }]);
  const run = async (file) => (await send(file, `${flags}&date=2026-03-02&name=week.csv`)).body.stored;
  expect(await run(short)).toMatchObject({ accepted: 6, duplicates: 0 });
  expect(await run(short)).toMatchObject({ accepted: 0, duplicates: 6 });
  expect(await run(short.replace('\n', '\ncy,edit\nana,approve\n'))).toMatchObject({
    accepted: 4,
    duplicates: 6,
  });
  expect(await numbers('alike')).toMatchObject({
    decisions: 5,
    approvalRate: { count: 3 },
    elapsedSeconds: { of: 0 },
  });

  const entries = await server.app
    .get(Postgres)
    .query("SELECT source, body FROM ledger WHERE gate = 'alike' ORDER BY position LIMIT 2");
  expect(JSON.parse(entries[0].body)).toMatchObject({
    type: 'imported',
    detail: { name: 'week.csv', rows: 3 },
  });
  expect(entries[1].source).toBe('import');
});

test('a time without an offset takes the gate’s zone, and a change of zone does not double the file', async () => {
  const file = 'gate,action,reviewer,outcome,date,time\nzoned,refund,ana,approve,2026-07-01,09:30:05';
  await send(file);
  await server.call('PATCH', '/v1/gates/zoned/settings', { changes: { timeZone: 'America/New_York' } });
  expect((await send(file)).body).toMatchObject({
    preview: [{ decidedAt: '2026-07-01T13:30:05.000Z' }],
    notes: ['Times without an offset are read in America/New_York (row 2).'],
  });
  expect((await numbers('zoned')).decisions).toBe(1);
});

test('times cut to the minute never make a reading of zero seconds', async () => {
  await send(
    'gate,action,reviewer,outcome,shown_at,decided_at\nminutes,refund,ana,approve,2026-03-02 09:30,2026-03-02 09:30',
  );
  expect(await numbers('minutes')).toMatchObject({
    decisions: 1,
    readSeconds: { of: 0 },
    tooFastRate: { of: 0 },
  });
});

test('events import as the API takes them, and a reused id is found before anything is stored', async () => {
  const [sent, fresh, later] = ['a', 'b', 'c'].map((id) => reviewed('events', id, '2026-03-02T09:00:00Z'));
  await server.events(sent);
  expect((await send(JSON.stringify([...sent, ...fresh]))).body.stored).toMatchObject({
    accepted: 3,
    duplicates: 3,
  });
  const clashing = [...later, { ...sent[2], outcome: 'reject' }, { ...later[0], action: 'credit' }];
  expect((await check(JSON.stringify(clashing))).faults).toMatchObject([
    { row: 4, column: 'id' },
    { row: 5, column: 'id' },
  ]);

  await send(
    'type,gate,request_id,at,action,reviewer,card_version,outcome\n' +
      'requested,events,d,2026-03-03T09:00:00Z,refund,ana,v1,\n' +
      'shown,events,d,2026-03-03T09:00:10Z,refund,ana,v1,\n' +
      'decided,events,d,2026-03-03T09:00:30Z,refund,ana,v1,Denied',
  );
  expect(await numbers('events')).toMatchObject({
    decisions: 3,
    rejectRate: { count: 1 },
    readSeconds: { of: 3, p50: 20 },
  });
});

test('importing takes the manage permission on every gate of the file', async () => {
  const file = table('approve,2026-03-14,1');
  expect((await send(file, '', await server.as('auditor'))).status).toBe(403);
  const lead = await server.as('lead', { gates: ['mine'] });
  expect((await send(file, '', lead)).status).toBe(403);
  expect((await send(file, 'set=gate=mine', lead)).status).toBe(200);
});

test('the command checks without a server, and imports without a running one', async () => {
  const stores = await freshStores();
  const file = path.join(stores.folder, 'history.csv');
  writeFileSync(file, 'action,reviewer,outcome,decided_at\nrefund,ana,approve,2026-03-02T09:30:05Z');
  try {
    const unsure = await gatewatch(['import', file, '--dry-run'], stores.env);
    expect(unsure).toMatchObject({ code: 1, stderr: expect.stringContaining('--set gate=VALUE') });
    expect(existsSync(path.join(stores.folder, 'lock'))).toBe(false);
    const done = await gatewatch(['import', file, '--set', 'gate=cli'], stores.env);
    expect(done).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Imported 1 row as 2 new events.'),
    });
  } finally {
    await stores.remove();
  }
});

test("rows that a rule approved or that expired are nobody's decisions", async () => {
  const file = [
    'action,approver,status,decided_at',
    'refund,ana,denied,2026-03-02T09:00:00Z',
    'refund,system,Auto-approved,2026-03-02T09:01:00Z',
    'refund,,Timed out,2026-03-02T09:02:00Z',
  ].join('\n');
  const { body } = await send(
    file,
    'set=gate=mixed&outcome=auto-approved=auto_approved&outcome=timed+out=expired',
  );
  expect(body.outcomes).toEqual({ reject: 1, 'approve by rule': 1, 'cancel by timeout': 1 });
  expect(await numbers('mixed')).toMatchObject({
    requests: 3,
    decisions: 1,
    approvalRate: { count: 0 },
    expiryRate: { count: 1, of: 3 },
  });
});

test('a decision that was sent and is then imported is a repeat, however its times are spelled', async () => {
  const decision = { gate: 'both', requestId: 'r1', action: 'refund', outcome: 'approve', reviewer: 'ana' };
  await server.decisions([
    { ...decision, decidedAt: '2026-03-02T10:00:05+01:00', executedAt: '2026-03-02T10:00:06+01:00' },
  ]);
  const file =
    'gate,requestId,action,outcome,reviewer,decidedAt,executedAt\nboth,r1,refund,approve,ana,2026-03-02 09:00:05,2026-03-02 09:00:06';
  expect((await send(file)).body.stored).toMatchObject({ accepted: 0, duplicates: 3 });
  expect((await server.read('/v1/gates/both/requests/r1')).exceptions).toEqual([]);
});

test('a batch column is refused unless each batch can be one click', async () => {
  const fileUntil = (time) =>
    `gate,action,reviewer,outcome,decided_at,batch_id\ng,pay,ana,yes,2026-03-02 09:00:00,run7\ng,pay,ana,yes,2026-03-02 ${time},run7`;
  expect((await check(fileUntil('09:00:02'))).faults).toEqual([]);
  expect((await check(fileUntil('11:00:00'))).faults).toMatchObject([
    { row: 3, column: 'batchId', value: 'run7' },
  ]);
  expect((await check(fileUntil('11:00:00'), 'map=batchId=')).faults).toEqual([]);
});
