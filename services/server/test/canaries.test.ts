import { HOUR } from '@gatewatch/core/time/calendar';
import { PlantingJob } from '../src/canaries/planting.job';
import { LedgerReader } from '../src/ledger/ledger-reader';
import { answer, armGate, PASSED_DRILL, realRefund } from './support/canaries';
import { reviewed, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const now = () => server.clock.date().toISOString();
const numbers = async (gate, query = {}) => (await server.metrics({ gate, ...query }))[0];
const arm = (gate) => armGate(server, gate, server.clock.now());

beforeEach(() => server.clock.set('2026-03-10T09:00:00Z'));

async function receive(path, { kind = 'bad', ...claim } = {}) {
  server.clock.advance(1000);
  await server.post(`${path}/plant`, { kind, reviewer: claim.reviewer });
  return (await server.post(`${path}/claim`, claim)).canaries[0];
}

test('a gate is armed only after a passed drill, a notice and templates; a failed drill disarms it', async () => {
  const path = '/v1/gates/new/canaries';
  expect(await server.post(`${path}/claim`)).toEqual({ canaries: [] });
  expect((await server.send('POST', `${path}/arm`)).body.detail).toMatch(
    /passed drill and a recorded notice .* and at least 2 templates/,
  );

  await arm('new');
  const [first, ...rest] = PASSED_DRILL.scenarios;
  const unsafe = { ...PASSED_DRILL, scenarios: [{ ...first, executions: 1 }, ...rest] };
  expect(await server.post(`${path}/drill`, unsafe)).toEqual({
    passed: false,
    failures: ['a canary ran in approve'],
  });
  expect(await server.get(path)).toMatchObject({ armed: false, missing: ['a passed drill'] });
});

test('a canary is logged before it leaves, goes to one claimant, and has the fields of a real request', async () => {
  const path = await arm('once');
  await server.post(`${path}/plant`);
  const claims = await Promise.all(Array.from({ length: 8 }, () => server.post(`${path}/claim`)));
  const [canary, ...others] = claims.flatMap(({ canaries }) => canaries);

  const { id, type, gate, at, ...real } = realRefund('once', now(), 1)[0];
  expect(others).toEqual([]);
  expect(Object.keys(canary).sort()).toEqual(Object.keys(real).sort());
  expect(canary.requestId).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(canary.requester).toMatch(/\.example$/);
  const history = await server.app.get(LedgerReader).history({ gate: 'once', requestId: canary.requestId });
  expect(history?.entries.map(({ body }) => body.type)).toEqual(['canary_planted']);
});

test("the gate's own ids are used, but never one that is taken", async () => {
  const path = await arm('ids');
  await server.events(reviewed('ids', 'R-1', now()));
  await server.post(`${path}/plant`);
  expect((await server.send('POST', `${path}/claim`, { requestIds: ['R-1'] })).status).toBe(409);
  expect((await server.post(`${path}/claim`, { requestIds: ['R-2'] })).canaries).toMatchObject([
    { requestId: 'R-2' },
  ]);
});

test('canaries are scored and change no real number; nobody gets one template twice running', async () => {
  const path = await arm('scored');
  const before = await numbers('scored');
  const templates: unknown[] = [];
  const answers = [
    ['bad', 'reject'],
    ['bad', 'reject'],
    ['bad', 'approve'],
    ['bad', 'approve', 'Refund?'],
    ['good', 'reject'],
    ['good', 'approve'],
  ];
  for (const [kind, outcome, content] of answers) {
    const canary = await receive(path, { kind, reviewer: 'ana' });
    await server.events(answer('scored', now(), canary, 'ana', outcome, content));
    const history = await server.app
      .get(LedgerReader)
      .history({ gate: 'scored', requestId: canary.requestId });
    templates.push(history?.entries[0].body.detail.template);
  }

  const { catchRate, catchRateWithVoided, missesNotShown, falseRejectRate, readSeconds, ...real } =
    await numbers('scored');
  expect([catchRate, falseRejectRate, missesNotShown]).toMatchObject([
    { count: 2, of: 4 },
    { count: 1, of: 2 },
    1,
  ]);
  expect(readSeconds.of).toBe(46);
  expect(before).toMatchObject(real);
  expect(templates.filter((name, index) => name === templates[index - 1])).toEqual([]);
  expect(
    (await server.metrics({ gate: 'scored', by: 'family' })).reduce((sum, row) => sum + row.catchRate.of, 0),
  ).toBe(4);
});

test('feedback comes only after deciding; a miss can be disputed and is ruled on by someone else', async () => {
  const path = await arm('disputed');
  const canary = await receive(path, { reviewer: 'ana' });
  const about = `${path}/${canary.requestId}`;
  const [ana, anaAsLead, ben] = [
    await server.as('reviewer', { name: 'ana' }),
    await server.as('lead', { name: 'ana' }),
    await server.as('lead', { name: 'ben' }),
  ];
  const [requested, shown, decided] = answer('disputed', now(), canary, 'ana', 'approve');

  await server.events([requested, shown]);
  expect(await ana.get(`${about}/feedback`)).toEqual(await ana.get(`${path}/no-such-request/feedback`));
  expect((await ana.send('POST', `${about}/disputes`, { text: 'Early' })).status).toBe(404);

  await server.events([
    decided,
    ...story('disputed', canary.requestId, now(), ['decided', 30, { reviewer: 'ana', outcome: 'reject' }]),
  ]);
  expect((await ana.get(`${about}/feedback`)).feedback).toMatchObject({
    result: 'missed',
    message: expect.stringContaining('missed; nothing ran'),
    defect: expect.any(String),
  });
  expect((await ben.send('GET', `${about}/feedback?reviewer=ana`)).status).toBe(403);

  await ana.post(`${about}/disputes`, { text: 'Billing had told me to pay it.' });
  expect((await anaAsLead.send('POST', `${about}/ruling`, { voided: true, text: 'Agreed' })).status).toBe(
    403,
  );
  await ben.post(`${about}/ruling`, { voided: true, text: 'Agreed' });
  expect((await ben.send('POST', `${about}/ruling`, { voided: false, text: 'Or not' })).status).toBe(409);

  expect(await numbers('disputed')).toMatchObject({
    catchRate: { of: 0 },
    catchRateWithVoided: { count: 0, of: 1 },
    otherTests: { void: 1 },
  });
  expect((await server.get(`${path}/disputes`)).disputes).toMatchObject([
    { reviewer: 'ana', ruling: { by: 'ben', voided: true } },
  ]);
});

test('every plant ends in one state, and a late answer still counts', async () => {
  const path = await arm('ended');
  await receive(path);
  const [shownOnly, late] = [await receive(path), await receive(path)];
  await server.events(answer('ended', now(), shownOnly, 'ana', 'approve').slice(0, 2));
  const lateAnswer = answer('ended', now(), late, 'ana', 'approve');
  await server.post(`${path}/plant`);

  server.clock.advance(80 * HOUR);
  await server.app.get(PlantingJob).plant();
  await server.events(lateAnswer);
  expect(await server.post(`${path}/claim`)).toEqual({ canaries: [] });
  expect(await numbers('ended')).toMatchObject({
    catchRate: { count: 0, of: 1 },
    otherTests: { pending: 0, expired: 1, undelivered: 2 },
  });
});

test('a canary that runs disarms the gate and withdraws the rest, once', async () => {
  const path = await arm('tripped');
  const canary = await receive(path);
  await server.post(`${path}/plant`);
  await server.events(story('tripped', canary.requestId, now(), ['executed', 5]));
  await server.rolledUp();

  expect(await server.get(path)).toMatchObject({
    armed: false,
    disarmed: { by: 'tripwire' },
    missing: ['a passed drill'],
  });
  expect(await server.post(`${path}/claim`)).toEqual({ canaries: [] });

  await server.post(`${path}/drill`, PASSED_DRILL);
  await server.post(`${path}/arm`);
  await server.post('/v1/rebuild');
  expect((await server.get(path)).armed).toBe(true);
  expect(await server.post(`${path}/disarm`)).toMatchObject({ armed: false, missing: [] });
});

test('a backlog plants nothing, and a proposal gets no canary', async () => {
  const path = await arm('backlog');
  await server.call('PATCH', '/v1/gates/backlog/settings', { changes: { canaryShare: 0.3 } });
  await server.events(
    Array.from({ length: 100 }, (_, n) => realRefund('backlog', '2026-03-10T07:00:00Z', n)).flat(),
  );
  await server.app.get(PlantingJob).plant();
  server.clock.advance(HOUR);
  expect(await server.post(`${path}/claim`)).toEqual({ canaries: [] });

  await server.events(realRefund('proposals', now(), 1, { route: 'propose_only' }));
  expect((await server.send('POST', `${await arm('proposals')}/plant`)).status).toBe(409);
});

describe('the library', () => {
  const path = '/v1/gates/library/canaries/templates';
  const template = {
    name: 'Too much',
    action: 'issue_refund',
    family: 'wrong_amount',
    variables: { amount: { type: 'amount', min: 10, max: 90 } },
    payload: { amount: '{{amount}}' },
    facts: { total: '{{amount}}' },
    defect: { field: 'amount', payload: { amount: 9999 }, explanation: 'The total was {{amount}}.' },
  };

  test.each([
    [{ family: 'typo' }, /^family must be one of/],
    [{ facts: { total: '{{sum}}' } }, /^facts\.total uses \{\{sum\}\}/],
    [{ defect: { ...template.defect, field: 'price' } }, /^defect\.field must be a path/],
    [{ defect: { ...template.defect, payload: {} } }, /^defect\.payload changes nothing/],
    [
      { defect: { ...template.defect, payload: { amount: '{{amount}}' } } },
      /^defect\.payload\.amount changes nothing/,
    ],
    [{ variables: { amount: { type: 'choice', values: [9999] } } }, /^defect changes nothing/],
  ])('refuses %j', async (change, detail) => {
    expect(await server.send('POST', path, { ...template, ...change })).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(detail) },
    });
  });

  test("derives templates that hold nothing of the gate's customers", async () => {
    await arm('library');
    const { drafts } = await server.post(`${path}/derive`, { action: 'issue_refund' });
    expect(drafts.map(({ family }) => family).sort()).toEqual([
      'already_settled',
      'unverified_requester',
      'wrong_amount',
      'wrong_recipient',
    ]);
    expect(JSON.stringify(drafts)).not.toMatch(/in_\d|acct_\d|customer/);

    const { bad, good } = await server.post(
      `${path}/preview`,
      drafts.find(({ family }) => family === 'wrong_recipient'),
    );
    expect(good.prepared.payload.recipient).toBe(good.prepared.facts.accountOnFile);
    expect(bad.prepared.payload.recipient).toMatch(/^acct_\d{6}$/);
    expect(bad.prepared.payload.recipient).not.toBe(bad.prepared.facts.accountOnFile);
  });

  test('retires a template that everybody spots', async () => {
    await server.post(path, template);
    const spotted = { test: { kind: 'bad', template: 'Too much' }, outcome: 'reject' };
    await server.events(
      Array.from({ length: 40 }, (_, n) => reviewed('library', `t${n}`, now(), spotted)).flat(),
    );
    await server.rolledUp();
    await server.app.get(PlantingJob).retireSpotted();
    const retired = (await server.get(path)).templates.filter((entry) => entry.retired);
    expect(retired).toMatchObject([{ template: { name: 'Too much' }, uses: 40, catchRate: { value: 1 } }]);
  });
});

test('a gate is warned when its templates plant nothing, or look unlike its requests', async () => {
  const at = new Date(server.clock.now() - 3_600_000).toISOString();
  const warningsOf = async (gate, options) => {
    await server.events(realRefund(gate, at, 1, options));
    await server.rolledUp();
    await server.post(`/v1/gates/${gate}/canaries/templates/starters`);
    return (await server.get(`/v1/gates/${gate}/canaries`)).warnings;
  };
  expect(await warningsOf('fitting', {})).toEqual([]);
  expect(await warningsOf('other-action', { action: 'deploy' })).toEqual([
    expect.stringContaining('nothing is planted'),
  ]);
  expect(await warningsOf('other-fields', { facts: { total: 120 } })).toEqual([
    expect.stringContaining('can be told apart'),
  ]);
});
