import fc from 'fast-check';
import { CellReader } from './cells';
import { DigestTable } from './digest-table';
import { importOptionsSchema } from './options';
import { Unreadable } from './row';
import { instantsOf } from './times';
import { sha256Hex } from '../log/hashing';

const reader = (options = {}) => new CellReader(importOptionsSchema.parse(options));

test.each([
  ['$12,400.00', 12400, '$'],
  ['$12,400', 12400, '$'],
  ['340,00', 340, undefined],
  ['1.234,50 €', 1234.5, 'EUR'],
  ['USD 1 234.5', 1234.5, 'USD'],
  ["1'234.50", 1234.5, undefined],
  ['12,34,567.00', 1234567, undefined],
  ['(19.99)', -19.99, undefined],
  ['−£5', -5, 'GBP'],
  ['19.99-', -19.99, undefined],
  ['0.125', 0.125, undefined],
  ['1.250E+03', 1250, undefined],
])('the amount %s', (text, value, unit) => {
  const cells = reader();
  expect(cells.read('amount', 'amount', text)).toEqual({ value, unit });
  expect(cells.decimals.get('amount').undecided).toBeUndefined();
});

test.each(['12k', '1,2,3', '1.2.3', '--5', '(5', 'about 5', '#DIV/0!'])('%s is no amount', (text) => {
  expect(reader().read('amount', 'amount', text)).toBeInstanceOf(Unreadable);
});

test('an amount in any locale’s spelling reads back', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
  const property = fc.property(fc.integer({ min: -1e11, max: 1e11 }), locales, (cents, locale) => {
    const text = (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
    expect(reader().read('amount', 'amount', text)).toEqual({ value: cents / 100 });
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['2026-03-14T09:30:05+0530', '2026-03-14T04:00:05.000Z', 'instant'],
  ['2026-03-14 09:30:05.123456-04', '2026-03-14T13:30:05.123Z', 'instant'],
  ['Sat, 14 Mar 2026 09:30:05 GMT', '2026-03-14T09:30:05.000Z', 'instant'],
  ['March 14th, 2026 at 12:30 AM', '2026-03-14T00:30:00.000Z', 'wall'],
  ['3/14/26 9:30 pm', '2026-03-14T21:30:00.000Z', 'wall'],
  ['14.03.2026', '2026-03-14T00:00:00.000Z', 'date'],
  ['20260314', '2026-03-14T00:00:00.000Z', 'date'],
  ['46095.5', '2026-03-14T12:00:00.000Z', 'wall'],
  ['1773480605', '2026-03-14T09:30:05.000Z', 'instant'],
])('the time %s', (text, iso, form) => {
  expect(reader().read('decidedAt', 'at', text)).toMatchObject({ time: Date.parse(iso), form });
});

test.each(['2026-02-30', '2026-03-14 25:00', '2026-03-14 09:30 CST', 'yesterday', '1969-12-31', '12'])(
  '%s is no time',
  (text) => {
    expect(reader().read('decidedAt', 'at', text)).toBeInstanceOf(Unreadable);
  },
);

test('clocks skip an hour in spring and repeat one in autumn', () => {
  const inBerlin = (wall) =>
    instantsOf(Date.parse(`${wall}Z`), 'Europe/Berlin').map((time) => new Date(time).toISOString());
  expect(inBerlin('2026-03-29T02:30')).toEqual([]);
  expect(inBerlin('2026-03-29T03:30')).toEqual(['2026-03-29T01:30:00.000Z']);
  expect(inBerlin('2026-10-25T02:30')).toEqual(['2026-10-25T00:30:00.000Z', '2026-10-25T01:30:00.000Z']);
});

test('the digest table keeps its counts as it grows', () => {
  const table = new DigestTable();
  const counts = Array.from({ length: 9000 }, (_, n) =>
    table.update(sha256Hex(String(n % 3000)), (seen) => seen + 1),
  );
  expect(counts).toEqual([1, 2, 3].flatMap((round) => Array(3000).fill(round)));
});
