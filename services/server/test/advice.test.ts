import { reviewed, story } from './support/events';
import { badTest, FIRST, traffic } from './support/rota';
import { useServer } from './support/test-server';

const server = useServer();

beforeAll(() => server.clock.set('2026-06-01T18:00:00Z'));

const adviceOn = async (gate) =>
  Object.fromEntries(
    (await server.read(`/v1/gates/${gate}/actions`, { to: '2026-03-29' })).actions.map(
      ({ action, advice }) => [action, advice.verdict],
    ),
  );
const flawless = (gate, action, cards, more = {}) =>
  traffic(gate, 10, cards / 10 + 1, (n, day, place) => ({
    action,
    seconds: 30,
    reversible: true,
    ...more,
    ...(place === 0 && badTest('reject')),
  })).map((event) => ({ ...event, requestId: `${action} ${event.requestId}` }));

test('50 out of 50 does not graduate, 200 out of 200 does, and a standing control never does', async () => {
  await server.events([
    ...flawless('loosen', 'tag_few', 50),
    ...flawless('loosen', 'tag_many', 200),
    ...flawless('loosen', 'adjust', 200, { amount: 5 }),
    ...flawless('loosen', 'grant_access', 200),
    ...flawless('loosen', 'publish', 200, { reversible: false }),
    ...story('loosen', 'tag_few r1', `${FIRST}T12:00:00Z`, ['undone', 0]),
  ]);
  expect(await adviceOn('loosen')).toEqual({
    tag_few: 'keep',
    tag_many: 'graduate',
    adjust: 'standing_control',
    grant_access: 'standing_control',
    publish: 'keep',
  });
});

test('an unattended action whose undos rise is demoted', async () => {
  const run = (day, n, undone) =>
    story(
      'demote',
      `${day} ${n}`,
      `${day}T09:00:00Z`,
      ['requested', 0, { action: 'tag', route: 'auto' }],
      ...(undone ? [['undone', 3600]] : []),
    );
  await server.events(
    Array.from({ length: 100 }, (_, n) => [run('2026-02-20', n, false), run('2026-03-10', n, n < 20)]).flat(
      2,
    ),
  );
  expect(await adviceOn('demote')).toEqual({ tag: 'demote' });
});

test('a ceiling what-if compares one currency, and edits are counted by field', async () => {
  const card = (id, amount, currency, more = {}) =>
    reviewed('ceiling', id, `${FIRST}T09:00:00Z`, {
      amount,
      currency,
      payload: { lines: [{ amount }] },
      ...more,
    });
  await server.events([
    ...card('a', 40, 'USD'),
    ...card('b', 100, 'usd', { outcome: 'reject' }),
    ...card('c', 60, 'USD', { outcome: 'edit', decided: { editedPayload: { lines: [{ amount: 6 }] } } }),
    ...card('d', 900, 'USD'),
    ...card('e', 10, 'EUR'),
  ]);
  expect(
    await server.read('/v1/gates/ceiling/what-if', {
      to: FIRST,
      action: 'refund',
      ceiling: 100,
      currency: 'USD',
    }),
  ).toMatchObject({
    cardsRemoved: { count: 3, of: 5 },
    hoursFreed: 45 / 3600,
    amount: 200,
    rejected: { requests: 1, amount: 100 },
    edited: { requests: 1, amount: 60 },
    notComparable: 1,
  });
  expect((await server.read('/v1/gates/ceiling/lessons', { to: FIRST })).editedFields).toEqual([
    { field: 'lines.*.amount', edits: 1 },
  ]);
});

test('28 cards at 30 s is 14 minutes a day; notes and versions are marked', async () => {
  await server.call('PATCH', '/v1/gates/budget/settings', { changes: { minimumBudgetSeconds: 30 } });
  await server.events(
    traffic('budget', 2, 28, (n, day) => ({ seconds: 15, card: { version: `v${day}` } }), { gap: 60 }),
  );
  expect(await server.read('/v1/gates/budget/attention', { to: '2026-03-03' })).toMatchObject({
    rota: { cardsPerDay: 28, neededMinutesPerDay: 14, spentMinutesPerDay: 7, budgetMinutesPerDay: 120 },
    busiest: { neededMinutesPerDay: 3.5 },
    byPosition: [
      { label: '1 to 5', decisions: 40 },
      { label: '6 to 10', decisions: 16 },
    ],
  });
  await server.post('/v1/gates/budget/notes', { date: FIRST, text: 'Launched' });
  expect(
    (await server.get('/v1/gates/budget/marks', { to: '2026-03-03' })).marks.map(({ text }) => text),
  ).toEqual(['Launched', 'Card version v1 first seen']);
});

test('second review is a blind, fixed sample, never one’s own, and can show a gate healthy', async () => {
  await server.call('PATCH', '/v1/gates/second/settings', {
    changes: { secondReviewShare: 0.5, toleratedErrorRate: 0.4 },
  });
  await server.events(
    traffic('second', 1, 40, (n) => ({ seconds: 30, payload: { n } }), { rota: ['ana', 'ben'] }),
  );
  const ana = await server.as('reviewer', { name: 'ana' });
  const queue = () => ana.read('/v1/gates/second/second-review', { to: FIRST });
  const judge = (id, verdict) =>
    ana.send('POST', `/v1/gates/second/second-review/${id}?to=${FIRST}`, { verdict });

  const first = await queue();
  expect([(await queue()).next, JSON.stringify(first).includes('ben')]).toEqual([first.next, false]);
  expect((await judge('r0', 'right')).status).toBe(409);
  for (let left = first.waiting; left > 0; left--) {
    const { next } = await queue();
    expect([next.payload.n % 2, (await judge(next.requestId, 'right')).status]).toEqual([1, 201]);
  }
  expect(await queue()).toMatchObject({ next: null, errorRate: { count: 0, of: first.waiting } });
  expect((await server.read('/v1/findings', { gate: 'second', to: FIRST })).gates[0].state).toBe('healthy');
});
