import { readFileSync } from 'node:fs';
import { below, pick, seededRandom } from '../statistics/random';
import { shows } from './clues';
import { imitateId } from './imitation';
import { instantiate } from './instantiate';
import { afterDecision } from './planting';
import { templateSchema } from './template';
import { DEFAULT_SETTINGS } from '../settings/gate-settings';

const starters = templateSchema
  .array()
  .parse(JSON.parse(readFileSync('seeds/templates/starters.json', 'utf8')));
const hex = (random, length) => Array.from({ length }, () => below(random, 16).toString(16)).join('');
const roundness = (amount) => [100, 10, 1].find((unit) => amount % unit === 0) ?? 0;
const shareOf = (items, holds) => items.filter(holds).length / items.length;

test('canaries match real requests in id, field set and roundness of amount', () => {
  const random = seededRandom(9);
  const donors = Array.from({ length: 200 }, (_, n) => ({
    ...{
      id: `e${n}`,
      type: 'requested',
      gate: 'g',
      at: '2026-03-02T09:00:00Z',
      requestId: `req_${hex(random, 20)}`,
      action: 'issue_refund',
    },
    ...{ payload: {}, facts: {}, currency: 'USD', refs: [`in_${n}`], tags: ['web', `customer-${n}`] },
    amount: pick(random, [
      100 * (1 + below(random, 9)),
      10 * (11 + below(random, 80)),
      100 + below(random, 900),
      (10_000 + below(random, 90_000)) / 100,
    ]),
    ...(n % 4 === 0 && { triggers: ['unsure'] }),
  }));
  const refunds = starters.filter(({ action }) => action === 'issue_refund');
  const canaries = Array.from(
    { length: 2000 },
    () => instantiate(pick(random, refunds), 'bad', { random, now: 0, donors }).prepared,
  );

  for (const unit of [100, 10, 1, 0]) {
    const isAsRound = ({ amount }) => roundness(amount) === unit;
    expect(Math.abs(shareOf(canaries, isAsRound) - shareOf(donors, isAsRound))).toBeLessThan(0.035);
  }
  const fieldsOf = (request) =>
    Object.keys(JSON.parse(JSON.stringify(request)))
      .sort()
      .join();
  const realSets = donors.map(({ id, type, gate, at, requestId, ...fields }) => fieldsOf(fields));
  expect(new Set(canaries.map(fieldsOf))).toEqual(new Set(realSets));
  expect(shareOf(canaries, ({ triggers }) => triggers)).toBeCloseTo(0.25, 1);
  expect(canaries.filter(({ tags }) => tags[0] !== 'web' || tags[1].startsWith('customer'))).toEqual([]);

  const ids = canaries.map(() =>
    imitateId(
      random,
      donors.map(({ requestId }) => requestId),
    ),
  );
  expect(ids.filter(({ id, passes }) => !passes || !/^req_[\da-f]{20}$/.test(id))).toEqual([]);
  expect(new Set(ids.map(({ id }) => id)).size).toBe(2000);
});

test('a counted id is never imitated, as the gate would reach it one day', () => {
  const { id, passes } = imitateId(
    seededRandom(1),
    Array.from({ length: 200 }, (_, n) => `R-${5200 - n}`),
  );
  expect([passes, /^R-\d+$/.test(id)]).toEqual([false, false]);
});

test('over 90 days at 28 cards a day the share is within a tenth of its setting, with no fixed rhythm', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const planted: number[] = [];
    let shortfall = 0;
    for (let card = 0; card < 90 * 28; card++) {
      const planting = afterDecision(
        {
          settings: DEFAULT_SETTINGS,
          shortfall,
          followingUp: false,
          waiting: false,
          plantedToday: { gate: 0, person: 0 },
        },
        random,
      );
      shortfall = planting.shortfall;
      if (planting.plant) planted.push(card);
    }
    const gaps = planted.slice(1).map((card, index) => card - planted[index]);
    expect(Math.abs(planted.length / (planted.length + 90 * 28) - 0.05)).toBeLessThan(0.005);
    expect([Math.min(...gaps) <= 2, Math.max(...gaps) >= 40]).toEqual([true, true]);
  }
});

test.each([
  ['Refund $1,240.50.', '1240.5', true],
  ['Erstattung 1.240,50 €', '1240.5', true],
  ['Refund $1,240.00', '124', false],
  ['to card •••4417', 'acct_884417', true],
  ['to ACCT-884417', 'acct_884417', true],
  ['to the account on file', 'acct_884417', false],
])('"%s" shows %s: %s', (text, clue, shown) => {
  expect(shows(text, clue)).toBe(shown);
});
