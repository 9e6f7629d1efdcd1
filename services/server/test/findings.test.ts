import { seededRandom, standardNormal } from '@gatewatch/core/statistics/random';
import { addDays } from '@gatewatch/core/time/calendar';
import { DECAYING, HEALTHY, RECOVERING } from '@gatewatch/seeds/demo/scenarios';
import { simulateGate } from '@gatewatch/seeds/simulator/gate';
import { story } from './support/events';
import { badTest, FIRST, ROTA, traffic } from './support/rota';
import { useServer } from './support/test-server';

const server = useServer();

beforeAll(() => server.clock.set('2026-06-01T18:00:00Z'));

const around =
  (median, random = seededRandom(4)) =>
  () =>
    median * Math.exp(0.55 * standardNormal(random));
const rejecting = (oneIn, n) => (n % oneIn === oneIn - 1 ? 'reject' : 'approve');

async function judged(gate, events, day) {
  await server.events(events);
  return server.read('/v1/findings', { gate, to: addDays(FIRST, day - 1) });
}
const brief = ({ findings }) =>
  findings.map(({ kind, level, reviewer }) => [kind, level, reviewer].filter(Boolean).join(' '));

test('97% approved at a 4 s median on tripled volume gives one leading finding, on the gate', async () => {
  const seconds = around(4);
  const result = await judged(
    'tripled',
    traffic(
      'tripled',
      35,
      (day) => (day < 14 ? 28 : 84),
      (n) => ({ seconds: seconds(), outcome: rejecting(33, n) }),
    ),
    35,
  );
  expect(brief(result)).toEqual(['rubber_stamping problem', 'overload watch']);
  expect(result.gates[0]).toMatchObject({
    state: 'problem',
    summary: expect.stringContaining('not working'),
  });
});

test('99.4% at 4 s is flagged by day nine with no canaries, and not as of day one', async () => {
  const seconds = around(4);
  const events = traffic('nine', 9, 28, (n) => ({ seconds: seconds(), outcome: rejecting(167, n) }));
  expect(brief(await judged('nine', events, 9))).toEqual(['rubber_stamping problem']);
  expect((await judged('nine', [], 1)).gates[0].state).not.toBe('problem');
});

test('97% at 30 s with good catching gives none, and is healthy', async () => {
  const seconds = around(30);
  const events = traffic('good', 28, 28, (n) => ({
    seconds: seconds(),
    outcome: rejecting(33, n),
    ...(n % 19 === 0 && badTest(n % 190 ? 'reject' : 'approve')),
  }));
  const result = await judged('good', events, 28);
  expect([brief(result), result.gates[0].state]).toEqual([[], 'healthy']);
});

test('35 approvals out of 35 gives none, and is not enough evidence', async () => {
  const result = await judged(
    'clean',
    traffic('clean', 5, 7, () => ({ seconds: 30 }), { rota: ['ana'] }),
    5,
  );
  expect(brief(result)).toEqual([]);
  expect(result.gates[0]).toMatchObject({
    state: 'not_enough_evidence',
    progress: { answered: 0, expectedOn: null },
  });
});

test('the verdict claims no more than the tests show', async () => {
  const catching = (gate, inTen) =>
    traffic(gate, 10, 20, (n) =>
      badTest(Math.floor(n / 4) % 10 < inTen ? 'reject' : 'approve', { seconds: 30 }),
    );
  const [middling] = (await judged('middling', catching('middling', 7), 10)).gates;
  expect(middling.summary).toBe('This gate needs a look: too few bad requests are caught.');

  const [missing] = (await judged('missing', catching('missing', 2), 10)).gates;
  expect(missing).toMatchObject({
    summary: 'This gate is not working as a control: too many known-bad tests are let through.',
    advice: expect.stringContaining('do not show the cause'),
    standings: ROTA.map(() => ({ gateWide: true })),
  });
});

test('a 20-minute wait followed by a 2 s glance is too fast', async () => {
  await server.events(
    story(
      'glance',
      'r1',
      `${FIRST}T09:00:00Z`,
      ['requested', 0],
      ['shown', 1200, { reviewer: 'ana', card: { version: '1' } }],
      ['decided', 1202, { reviewer: 'ana', outcome: 'approve' }],
    ),
  );
  expect(await server.metrics({ gate: 'glance', to: FIRST })).toMatchObject([
    { tooFastRate: { count: 1, of: 1 }, elapsedSeconds: { p50: 1202 } },
  ]);
});

test('one hasty person is named, unless tests clear them; a slow one is found by four misses', async () => {
  const each = (tests) => (n, day, place) => ({
    seconds: place % 4 === 0 ? 2 : 30,
    ...(place === 4 && day < tests && badTest('reject')),
  });

  const rota = (gate, tests) => traffic(gate, 6, 28, each(tests));
  expect(brief(await judged('hasty', rota('hasty', 0), 6))).toEqual(['rubber_stamping problem ana']);
  const cleared = await judged('cleared', rota('cleared', 6), 6);
  expect([
    brief(cleared),
    cleared.gates[0].standings.find(({ reviewer }) => reviewer === 'ana').summary,
  ]).toEqual([[], expect.stringContaining('fast, and right')]);

  const slow = (gate, misses) =>
    traffic(gate, misses, 8, (n, day, place) => ({ seconds: 60, ...(place === 1 && badTest('approve')) }));
  expect(
    (await judged('three', slow('three', 3), 4)).gates[0].standings.find(
      ({ reviewer }) => reviewer === 'ben',
    ),
  ).toMatchObject({ state: 'not_enough_evidence', followUp: true });
  expect(brief(await judged('four', slow('four', 4), 4))).toContain('rubber_stamping problem ben');
});

const tally = (gate, day, count) => ({
  id: `t${day}`,
  type: 'tallied',
  gate,
  at: `${addDays(FIRST, day)}T17:00:00Z`,
  action: 'refund',
  count,
});
const tallies = (gate, days, countOn) =>
  Array.from({ length: days }, (_, day) => tally(gate, day, countOn(day)));
const careful = (n) => ({ seconds: 30, outcome: rejecting(15, n) });
const alsoOn = (gate, events, type, fields, every) => [
  ...events,
  ...events
    .filter(({ type: own }) => own === 'decided')
    .filter(every)
    .flatMap(({ requestId, at }) => story(gate, requestId, at, [type, 60, fields])),
];

test.each([
  ['gate_too_wide watch', 7, (g) => [...traffic(g, 7, 41, careful), ...tallies(g, 7, () => 59)]],
  ['gate_too_wide problem', 7, (g) => [...traffic(g, 7, 60, careful), ...tallies(g, 7, () => 40)]],
  ['gate_silent watch', 14, (g) => [...traffic(g, 7, 6, careful), ...tallies(g, 14, () => 94)]],
  ['overload watch', 2, (g) => traffic(g, 2, 160, careful, { rota: ['ana'], gap: 45 })],
  [
    'low_catch_rate watch',
    10,
    (g) => traffic(g, 10, 20, (n) => badTest(n % 3 ? 'reject' : 'approve', { seconds: 30 })),
  ],
  [
    'rejects_everything problem ana',
    10,
    (g) =>
      traffic(g, 10, 8, (n, day, place) => ({
        seconds: 30,
        test: { kind: place < 4 ? 'good' : 'bad' },
        outcome: place === 0 || place >= 4 ? 'reject' : 'approve',
      })),
  ],
  [
    'fatigue watch',
    5,
    (g) =>
      traffic(g, 5, 18, (n, day, place) => ({ ...careful(n), seconds: (place < 10 ? 40 : 12) + (n % 5) }), {
        rota: ['ana'],
        gap: 60,
      }),
  ],
  [
    'card_lacks_facts watch',
    4,
    (g) => alsoOn(g, traffic(g, 4, 20, careful), 'trace_opened', { reviewer: 'ana' }, (_, n) => n % 3 === 0),
  ],
  [
    'undo_rising watch',
    42,
    (g) => alsoOn(g, traffic(g, 42, 12, careful), 'undone', {}, (_, n) => n > 250 && n % 6 === 0),
  ],
  ['no_rejections watch', 21, (g) => traffic(g, 21, 16, () => ({ seconds: 30 }))],
  [
    'recurring_unverified watch',
    28,
    (g) => traffic(g, 28, 4, (n) => ({ ...careful(n), facts: { unverified: ['No carrier scan'] } })),
  ],
  [
    'reason_cluster watch',
    10,
    (g) =>
      traffic(g, 10, 20, (n, day, place) => ({
        seconds: 30,
        action: place < 4 ? 'credit' : 'refund',
        outcome: place < 4 && day % 2 ? 'reject' : 'approve',
      })),
  ],
  ['reasons_missing watch', 10, (g) => traffic(g, 10, 21, (n) => ({ ...careful(n), decided: {} }))],
  [
    'control_exception problem',
    1,
    (g) => story(g, 'r1', `${FIRST}T09:00:00Z`, ['requested', 0], ['expired', 900, { then: 'approved' }]),
  ],
])('%s fires, and the requests behind it can be listed', async (expected, days, eventsOf) => {
  const gate = expected.replaceAll(' ', '-');
  const result = await judged(gate, eventsOf(gate), days);
  const finding = result.findings[brief(result).indexOf(expected)];
  expect(brief(result)).toContain(expected);
  expect(result.findings.filter(({ kind }) => kind !== finding.kind && kind !== 'reason_cluster')).toEqual(
    [],
  );

  const about = Object.fromEntries(
    ['reviewer', 'action'].flatMap((name) => (finding[name] ? [[name, finding[name]]] : [])),
  );
  expect(
    (
      await server.get('/v1/requests', {
        gate,
        from: result.from,
        to: result.to,
        ...about,
        ...finding.requests,
      })
    ).total,
  ).toBeGreaterThan(0);
});

test("the demo's gates are judged as they were made: decayed, healthy, and recovered", async () => {
  for (const scenario of [DECAYING, HEALTHY, RECOVERING])
    await server.events([...simulateGate(scenario, server.clock.now())].flat());
  const on = async (gate, query = {}) => brief(await server.read('/v1/findings', { gate, ...query }));
  expect((await on('support'))[0]).toBe('rubber_stamping problem');
  expect(await on('support', { to: '2026-04-28' })).toEqual([]);
  expect(await on('payments')).toEqual([]);
  expect(await on('returns', { to: '2026-04-28' })).toEqual(
    expect.arrayContaining(['rubber_stamping problem', 'gate_too_wide watch']),
  );
  expect(await on('returns')).toEqual(['recurring_unverified watch']);
});

test.each([
  [1, 'watch'],
  [4, 'problem'],
])('%i missed of as many tests make a low catch rate a %s', async (tests, level) => {
  const gate = `missed-${tests}`;
  const missed = traffic(gate, 1, tests, () => badTest('approve', { seconds: 30 }));
  const result = await judged(gate, missed, 1);
  expect(brief(result)).toContain(`low_catch_rate ${level}`);
  expect(result.gates[0].state).toBe(level);
});
