import { MEASURES } from '@gatewatch/core/fold/facts';
import { foldRequest } from '@gatewatch/core/fold/fold';
import { DEFAULT_SETTINGS } from '@gatewatch/core/settings/gate-settings';
import fc from 'fast-check';
import { DailyRollups } from '../src/rollup/daily-rollups';
import { Rollup, ROLLUP_LOCK } from '../src/rollup/rollup';
import { RollupProgress } from '../src/rollup/rollup-progress';
import { ClickHouse } from '../src/stores/clickhouse';
import { ClickHouseWriter } from '../src/stores/clickhouse-writer';
import { Postgres } from '../src/stores/postgres';
import { reviewed, secondsAfter, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };

const asRollup = (job) => server.app.get(Postgres).exclusively(ROLLUP_LOCK, job);
const settle = () =>
  asRollup(async () => server.app.get(DailyRollups).settle(await server.app.get(Rollup).catchUp()));

const reviewer = fc.constantFrom('ana', 'ben', 'cy');
const anyEvent = fc
  .tuple(
    fc.record({
      requestId: fc.nat(24).map((n) => `r${n}`),
      at: fc.nat(6 * 24).map((hours) => secondsAfter(START, hours * 3600)),
    }),
    fc.oneof(
      fc.record(
        {
          type: fc.constant('requested'),
          action: fc.constantFrom('refund', 'email'),
          route: fc.constantFrom('gate', 'gate', 'auto'),
          test: fc.constantFrom(undefined, undefined, { kind: 'bad' }, { kind: 'good' }),
        },
        { requiredKeys: ['type', 'action'] },
      ),
      fc.record({
        type: fc.constant('shown'),
        reviewer,
        card: fc.record({ version: fc.constantFrom('v1', 'v2') }),
      }),
      fc.record({
        type: fc.constant('decided'),
        reviewer,
        outcome: fc.constantFrom('approve', 'approve', 'edit', 'reject', 'ask'),
        by: fc.constantFrom('human', 'human', 'human', 'timeout'),
        readMs: fc.option(fc.nat(20_000), { nil: undefined }),
      }),
      fc.record({ type: fc.constant('trace_opened'), reviewer }),
      fc.record({ type: fc.constantFrom('expired', 'executed', 'undone') }),
    ),
  )
  .map(([placed, fields]) => ({ ...placed, ...fields }));

/** Every measure by day and action, from a fresh fold of the events and nothing else. */
function foldedSums(events) {
  const sums = {};
  for (const requestId of new Set(events.map((event) => event.requestId))) {
    const entries = events
      .filter((event) => event.requestId === requestId)
      .map((body) => ({ source: 'api', body }));
    const { request, reviews } = foldRequest(entries, () => DEFAULT_SETTINGS);
    const group = (sums[`${request.day} ${request.action ?? ''}`] ??= Object.fromEntries(
      MEASURES.map((name) => [name, 0]),
    ));
    for (const review of reviews)
      for (const [name, count] of Object.entries(review.counts)) group[name] += count;
  }
  return sums;
}

async function storedSums(table, gate) {
  const rows = await server.app.get(ClickHouse).query<{ key: string }>(
    `SELECT concat(toString(day), ' ', action) AS key, ${MEASURES.map((name) => `sum(${name}) AS ${name}`)}
     FROM ${table} WHERE gate = {gate:String} GROUP BY key ${table === 'daily' ? 'HAVING sum(factRows) > 0' : ''}`,
    { gate },
  );
  return Object.fromEntries(rows.map(({ key, ...sums }) => [key, sums]));
}

test('shuffled, repeated and late events give what a fresh fold gives, from facts and from rollups', async () => {
  let run = 0;
  const deliveries = fc.array(anyEvent, { minLength: 120, maxLength: 160 }).chain((drawn) => {
    const events = drawn.map((event, n) => ({ ...event, id: `e${n}` }));
    const twice = [...events, ...events.slice(0, 40)];
    return fc.tuple(fc.constant(events), fc.shuffledSubarray(twice, { minLength: twice.length }));
  });
  const property = fc.asyncProperty(deliveries, async ([events, delivered]) => {
    const [gate, orderly] = [`shuffled ${run}`, `orderly ${run++}`];
    for (let start = 0; start < delivered.length; start += 45) {
      await server.events(delivered.slice(start, start + 45).map((event) => ({ ...event, gate })));
      await (start % 2 ? server.rolledUp() : settle());
    }
    await server.events(events.map((event) => ({ ...event, gate: orderly })));
    const query = { by: 'day,reviewer,cardVersion', ...MARCH };
    const fromFacts = await server.metrics({ gate: orderly, ...query });
    await settle();

    expect(await storedSums('facts', gate)).toEqual(foldedSums(events));
    expect(await storedSums('daily', gate)).toEqual(foldedSums(events));
    expect(await server.metrics({ gate, ...query })).toEqual(fromFacts);
  });
  await fc.assert(property, { seed: 2027, numRuns: 8, endOnFailure: true });
});

test('a late request moves its row and leaves no empty group behind', async () => {
  const [requested, ...later] = story(
    'late',
    'r1',
    START,
    ['requested', 0],
    ['decided', 3 * 86_400, { reviewer: 'ana', outcome: 'approve' }],
  );
  await server.events(later);
  await settle();
  await server.events([requested]);
  await settle();
  expect(await server.metrics({ gate: 'late', by: 'day,action', ...MARCH })).toMatchObject([
    { group: { day: '2026-03-02', action: 'refund' }, decisions: 1 },
  ]);
});

test('work repeated after a crash counts nothing twice', async () => {
  await server.events(reviewed('replayed', 'r1', START));
  await settle();
  const before = await server.metrics({ by: 'gate', ...MARCH });
  await asRollup(async () => {
    const state = await server.app.get(RollupProgress).current();
    const emptyRoot = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
    await server.app
      .get(ClickHouseWriter)
      .insert('rollup_state', [{ ...state, version: state.version + 1, position: 0, root: emptyRoot }]);
  });
  await settle();
  expect(await server.metrics({ by: 'gate', ...MARCH })).toEqual(before);
});

test('a rebuild gives the same numbers, and ClickHouse holds no name or card', async () => {
  await server.events(
    reviewed('private', 'r1', START, { reviewer: 'Zelda', card: { version: 'v1', content: 'Zelda' } }),
  );
  const before = await server.metrics({ by: 'gate,reviewer', ...MARCH });
  await server.post('/v1/rebuild');
  expect(await server.metrics({ by: 'gate,reviewer', ...MARCH })).toEqual(before);
  expect(JSON.stringify(await server.app.get(ClickHouse).query('SELECT * FROM facts'))).not.toContain(
    'Zelda',
  );
});
