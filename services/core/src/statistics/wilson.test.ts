import fc from 'fast-check';
import { zFor } from './simultaneous';
import { rate } from './wilson';

// The bounds are the two roots p of (count/of - p)^2 = z^2 p (1 - p) / of.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('%i of %i', (count, of, low, high) => {
  expect(rate(count, of)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test('189 straight approvals are the fewest that put the lower bound over 98%', () => {
  expect([188, 189].map((n) => rate(n, n).low > 0.98)).toEqual([false, true]);
});

test('the interval holds the share, mirrors its complement, and widens for more checks', () => {
  const counts = fc.integer({ min: 1, max: 1e6 }).chain((of) => fc.tuple(fc.nat(of), fc.constant(of)));
  const property = fc.property(counts, ([count, of]) => {
    const { value, low, high } = rate(count, of);
    expect([0, low, value, high, 1].toSorted((a, b) => a - b)).toEqual([0, low, value, high, 1]);
    expect(1 - rate(of - count, of).high).toBeCloseTo(low, 10);
    expect(rate(count, of, zFor(4)).low).toBeLessThanOrEqual(low);
  });
  fc.assert(property, { seed: 1 });
});
