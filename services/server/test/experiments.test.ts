import { assignedVersion } from '@gatewatch/core/experiments/assignment';
import { followExperiments } from '@gatewatch/sdk/experiments';
import { ADMIN_KEY } from './support/api-client';
import { reviewed, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const [START, DURING, NOW] = ['2026-03-01T00:00:00.000Z', '2026-03-10T09:00:00Z', '2026-03-20T12:00:00.000Z'];
const PEOPLE = ['ana', 'ben', 'cy', 'dee'];
const BAD = { test: { kind: 'bad', template: 'wrong-amount' } };
const GOOD = { test: { kind: 'good' } };
const arms = (...versions) => versions.map((version) => ({ version }));
const path = (gate, rest = '') => `/v1/gates/${gate}/experiments${rest}`;
const register = (gate, version, fields = {}) =>
  server.post(`/v1/gates/${gate}/cards`, { action: 'refund', card: { version, ...fields } });

async function start(gate, fields = {}) {
  server.clock.set(START);
  for (const version of ['v1', 'v2', 'v3']) await register(gate, version);
  const plan = await server.post(path(gate), {
    name: 'trial',
    action: 'refund',
    arms: arms('v1', 'v2'),
    salt: 'pepper',
    ...fields,
  });
  server.clock.set(NOW);
  return { ...plan, gate };
}

let nextId = 0;

/** `of` requests whose lot falls on `version`, of which the first `rejected` are rejected. */
function inArm(plan, version, rejected, of, { at = DURING, ...options } = {} as Record<string, unknown>) {
  return Array.from({ length: of }, (_, index) => {
    while (assignedVersion(plan, `r${++nextId}`) !== version);
    const outcome = index < rejected ? 'reject' : 'approve';
    return reviewed(plan.gate, `r${nextId}`, at, {
      reviewer: PEOPLE[index % 4],
      outcome,
      card: { version },
      ...options,
    });
  }).flat();
}

async function resultsAfter(plan, ...events) {
  await server.events(events.flat());
  return server.read(path(plan.gate, '/trial'));
}

const kindsOf = ({ warnings }) => warnings.map(({ kind }) => kind);

describe('results', () => {
  test('more approvals with the same catches read as more approving and inconclusive', async () => {
    const plan = await start('rationale');
    const results = await resultsAfter(
      plan,
      inArm(plan, 'v1', 27, 300),
      inArm(plan, 'v2', 9, 300),
      inArm(plan, 'v1', 5, 40, BAD),
      inArm(plan, 'v2', 5, 40, BAD),
    );
    expect(results.warnings).toEqual([]);
    expect(results.arms).toMatchObject([
      {
        approvalRate: { count: 273, of: 300 },
        catchRate: { count: 5, of: 40 },
        falseRejectRate: { value: null },
      },
      {
        approvalRate: { count: 291, of: 300 },
        catchRate: { count: 5, of: 40 },
        readSeconds: { of: 340, median: 20 },
      },
    ]);
    expect(results.comparisons[0]).toMatchObject({
      verdict: 'inconclusive',
      summary:
        'v2 is more approving than v1, with no evidence of better catching: catching is inconclusive, at 0.0 points (−27.2 to +27.2).',
    });

    const compared = await server.read('/v1/compare', { gate: 'rationale', a: 'v1', b: 'v2' });
    expect(compared).toMatchObject({ randomised: true, experiment: 'trial', fewReviewers: true });
    expect(compared.catchRate.difference.high).toBeCloseTo(0.155, 2);
    expect(compared.summary).toMatch('v2 is more approving, with no evidence of better catching');
  });

  test('each of three arms gets its own verdict, guardrails, reviewers and mix', async () => {
    const plan = await start('three', { arms: arms('v1', 'v2', 'v3') });
    const { comparisons, mix } = await resultsAfter(
      plan,
      inArm(plan, 'v1', 40, 80, BAD),
      inArm(plan, 'v2', 76, 80, { ...BAD, seconds: 32 }),
      inArm(plan, 'v3', 4, 80, BAD),
      inArm(plan, 'v1', 0, 30, GOOD),
      inArm(plan, 'v2', 24, 30, { ...GOOD, seconds: 32 }),
      inArm(plan, 'v3', 0, 30, GOOD),
    );
    expect(comparisons.map(({ verdict }) => verdict)).toEqual(['better', 'worse']);
    expect(comparisons[0].summary).toMatch(
      /reject more good requests, by \+80.0 points. It takes 12 s longer to read/,
    );
    expect(comparisons[0].reviewers[0]).toMatchObject({
      reviewer: 'ana',
      catchRate: { a: { count: 10, of: 20 }, b: { count: 19, of: 20 } },
    });
    expect(mix).toMatchObject([
      { template: 'wrong-amount', arms: [{ count: 40 }, { count: 76 }, { count: 4 }] },
    ]);
  });

  test('cards are equivalent within the margin, unless the assigned ones were not shown', async () => {
    const plan = await start('alike', { margin: 0.25 });
    const alike = await resultsAfter(plan, inArm(plan, 'v1', 80, 100, BAD), inArm(plan, 'v2', 80, 100, BAD));
    expect(alike.comparisons[0].verdict).toBe('equivalent');

    const ignored = await resultsAfter(
      plan,
      inArm(plan, 'v1', 0, 100),
      inArm(plan, 'v2', 0, 100, { card: { version: 'v1' } }),
    );
    expect(ignored.comparisons[0].verdict).toBe('inconclusive');
    expect(kindsOf(ignored)).toEqual(['wrong_card', 'skewed_split']);
    expect(ignored.arms[1]).toMatchObject({ assigned: 200, wrongCard: 100, approvalRate: { of: 100 } });
  });

  test('a card outside the plan and a card that was not reported are told apart', async () => {
    const plan = await start('off-plan');
    const unreported = inArm(plan, 'v2', 0, 2).filter(({ type }) => type !== 'shown');
    const results = await resultsAfter(
      plan,
      inArm(plan, 'v1', 0, 1, { card: { version: 'v3' } }),
      unreported,
    );
    expect(kindsOf(results)).toEqual(['wrong_card', 'card_unknown']);
    expect(results.arms).toMatchObject([
      { shown: 0, wrongCard: 1, cardUnknown: 0, readSeconds: { of: 1, median: 20, low: null } },
      { shown: 0, wrongCard: 0, cardUnknown: 2, readSeconds: { of: 0, median: null } },
    ]);
  });

  test('a skewed split names no winner', async () => {
    const plan = await start('skewed');
    const results = await resultsAfter(plan, inArm(plan, 'v1', 10, 160, BAD), inArm(plan, 'v2', 40, 40, BAD));
    expect(results.comparisons[0].verdict).toBe('inconclusive');
    expect(results.warnings[0].message).toMatch('split 160 to 40, where 50% to 50% was planned');
  });

  test("only the plan's action and span count, a request counts once, and an undecided canary not at all", async () => {
    const plan = await start('span');
    expect((await server.read(path('span', '/trial'))).comparisons[0].effects.catchRate.value).toBeNull();
    const counted = inArm(plan, 'v1', 0, 1, { at: START });
    await server.post(path('span', '/trial/stop'));
    const results = await resultsAfter(
      plan,
      counted,
      story('span', counted[0].requestId, DURING, ['decided', 0, { reviewer: 'ben', outcome: 'approve' }]),
      inArm(plan, 'v1', 0, 1, { at: '2026-02-28T23:59:59.999Z' }),
      inArm(plan, 'v1', 0, 1, { at: NOW }),
      inArm(plan, 'v1', 0, 1, { action: 'credit' }),
      inArm(plan, 'v1', 0, 1, BAD).slice(0, 2),
    );
    expect(results.experiment).toMatchObject({ state: 'ended', endsAt: NOW });
    expect(results.arms).toMatchObject([{ assigned: 1, approvalRate: { of: 1 } }, { assigned: 0 }]);
  });
});

test('the SDK, with a gate key, and ClickHouse assign every id alike', async () => {
  await start('agree', {
    salt: "it's {ü}\\",
    arms: [{ version: 'v1', weight: 5 }, { version: 'v2', weight: 2 }, { version: 'v3' }],
  });
  const { key } = await server.post('/v1/keys', { name: 'agree', role: 'gate', gates: ['agree'] });
  const experiments = await followExperiments({ url: server.url, key, gate: 'agree' });
  experiments.close();
  const events = Array.from(
    { length: 400 },
    (_, n) => `${['', 'é', '注文', '🙂'][n % 4]}${'x'.repeat(n % 23)}${n}`,
  ).flatMap((requestId) =>
    reviewed('agree', requestId, DURING, {
      card: { version: experiments.versionFor({ action: 'refund', requestId, at: DURING }) },
    }),
  );
  const results = await resultsAfter({ gate: 'agree' }, events);
  expect(results.warnings).toEqual([]);
  expect(results.arms.reduce((sum, { assigned }) => sum + assigned, 0)).toBe(400);

  const statusOf = async (withKey, url) => (await server.withKey(withKey).send('GET', url)).status;
  expect(await statusOf(key, path('agree', '/trial'))).toBe(403);
  expect(await statusOf(key, '/v1/gates/other/experiment-plans')).toBe(403);
  expect(await statusOf(ADMIN_KEY, path('agree', '/missing'))).toBe(404);
});

describe('plans', () => {
  const plan = { name: 'trial', action: 'refund', arms: arms('v1', 'v2'), salt: 'pepper' };
  beforeAll(() => start('plans'));

  test.each([
    [400, 'arms.1.version names "v9", an unknown card version', { name: 'b', arms: arms('v1', 'v9') }],
    [400, 'unknown card version for "credit"', { name: 'b', action: 'credit' }],
    [400, 'must not list a card version twice', { name: 'b', arms: arms('v1', 'v1') }],
    [400, 'endsAt must be after the start', { name: 'b', endsAt: START }],
    [400, 'startsAt is in the past', { name: 'b', startsAt: DURING, salt: undefined }],
    [409, 'overlaps the experiment "trial"', { name: 'b' }],
    [409, 'was frozen at position', { margin: 0.2 }],
  ])('%d: %s', async (status, reason, change) => {
    expect(await server.send('POST', path('plans'), { ...plan, ...change })).toMatchObject({
      status,
      body: { detail: expect.stringContaining(reason) },
    });
  });

  test('a plan can be sent again and cannot be edited', async () => {
    const { experiments } = await server.get(path('plans'));
    expect([await server.post(path('plans'), plan)]).toEqual(experiments);
    expect(experiments[0]).toMatchObject({
      state: 'running',
      declaredAfterwards: false,
      frozen: { at: START },
    });
    expect((await server.send('PATCH', path('plans', '/trial'), { margin: 0.2 })).status).toBe(409);
  });

  test('once one is stopped, only one of two rivals starts', async () => {
    await server.post(path('plans', '/trial/stop'));
    const replies = await Promise.all(
      ['b', 'c'].map((name) => server.send('POST', path('plans'), { ...plan, name })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  });

  test('a plan that covers earlier traffic says so', async () => {
    await start('late', { startsAt: '2026-02-01T00:00:00Z' });
    expect(kindsOf(await server.read(path('late', '/trial')))).toEqual(['declared_afterwards']);
  });
});

test("the planner counts days from the gate's traffic, its canary share and its own tests", async () => {
  const plan = await start('planner');
  await server.events([...inArm(plan, 'v1', 0, 209), ...inArm(plan, 'v1', 0, 11, BAD)]);
  const ask = (query) => server.read('/v1/gates/planner/experiment-planner', query);

  // Eleven days of 19 requests: one canary a day at a 5% share, a fifth of them controls, and one test of the gate's own.
  const forecast = await ask({ baseline: 0.125, target: 0.25 });
  expect(forecast).toMatchObject({
    casesPerDay: expect.closeTo(1.8),
    fixedHorizon: { perArm: 152, days: 169 },
  });
  expect(forecast.anytime.perArm).toBeGreaterThan(152);
  expect(forecast.shortcuts.map(({ change }) => change)).toEqual([
    'Raise the canary share to 10%',
    'Try a bolder change, one that could reach 38%',
  ]);
  expect((await ask({ outcome: 'approvalRate', baseline: 0.91, target: 0.97 })).fixedHorizon).toEqual({
    perArm: 245,
    total: 490,
    days: 26,
  });
  expect((await ask({ action: 'credit', baseline: 0.125, target: 0.5 })).fixedHorizon).toEqual({
    perArm: 23,
    total: 46,
    days: null,
  });
  await expect(ask({ baseline: 0.2, target: 0.2 })).rejects.toThrow('must differ from the baseline');
});

describe('card versions', () => {
  const cards = '/v1/gates/cards/cards';
  const shown = (id, day, version, content, options = {}) =>
    reviewed('cards', id, `2026-03-${day}T09:00:00Z`, { card: { version, content }, ...options });

  beforeAll(async () => {
    server.clock.set(NOW);
    await server.events([
      ...shown('a', '02', 'old', 'Refund $5'),
      ...shown('b', '03', 'old', 'Refund $6'),
      ...shown('t', '04', 'old', 'A canary', { ...BAD, outcome: 'reject' }),
      ...shown('c', '09', 'new', 'Refund $7\n\nIt is final', { reviewer: 'ben' }),
      ...shown('u', '10', 'tests-only', 'A canary', BAD),
    ]);
    await register('cards', 'draft', { content: '{"amount": 7}' });
  });

  test('have a history in which each starts with no evidence', async () => {
    const { versions, lengths } = await server.read(cards);
    expect(versions).toMatchObject([
      {
        version: 'old',
        firstDay: '2026-03-02',
        lastDay: '2026-03-04',
        medianWords: 2,
        metrics: { decisions: 2, catchRate: { count: 1, of: 1 } },
      },
      { version: 'new', medianWords: 5, metrics: { decisions: 1, catchRate: { value: null } } },
      { version: 'tests-only' },
      { version: 'draft', firstDay: null, metrics: null },
    ]);
    expect(lengths.map(({ week, meanWords }) => [week, meanWords])).toEqual([
      ['2026-03-02', 2],
      ['2026-03-09', 5],
    ]);
  });

  test('have the latest real request for an example, never a test', async () => {
    const example = (version) => server.read(`${cards}/example`, { action: 'refund', version });
    expect(await example('old')).toMatchObject({ requestId: 'b', lines: ['Refund $6'] });
    expect(await example('tests-only')).toMatchObject({ requestId: null, card: null });
    expect((await example('draft')).checks).toContainEqual(
      expect.objectContaining({ id: 'not_raw_json', status: 'advice' }),
    );
    await expect(example('v9')).rejects.toThrow('404');
    await expect(register('cards', 'draft', { content: 'Other' })).rejects.toThrow(
      'give the changed card a new version',
    );
  });

  test('that were not randomised are compared and labelled so', async () => {
    const compare = (b) => server.read('/v1/compare', { gate: 'cards', a: 'old', b });
    expect(await compare('new')).toMatchObject({
      randomised: false,
      catchRate: { a: { count: 1, of: 1 }, difference: { value: null, low: null, high: null } },
      approvalRate: { difference: { value: 0, low: -1, high: 1 } },
      caveats: [expect.stringMatching(/^Not randomised/), expect.stringMatching(/^Few reviewers/)],
    });
    await expect(compare('v9')).rejects.toThrow('unknown card version');
    await expect(compare('old')).rejects.toThrow('must be another version');
  });
});

test('an erased person is gone from plans and registered cards', async () => {
  await start('erasure');
  await server.post(path('erasure', '/trial/stop'));
  await register('erasure', 'v4', { content: 'Ask Zora first' });
  const lead = await server.as('lead', { name: 'Zora' });
  await lead.post(path('erasure'), {
    name: 'next',
    action: 'refund',
    arms: arms('v1', 'v4'),
    hypothesis: 'Zora expects more catches',
  });
  await server.post('/v1/people/erasure', { name: 'Zora' });

  const { experiments } = await server.get(path('erasure'));
  const { lines } = await server.get('/v1/gates/erasure/cards/example', { action: 'refund', version: 'v4' });
  expect([experiments[0].frozen.by, experiments[0].hypothesis, ...lines].join(' / ')).toMatch(
    /^(erased-\w+) \/ \1 expects more catches \/ Ask \1 first$/,
  );
});
