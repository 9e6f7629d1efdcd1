// Oracle values come from SciPy 1.17 and NumPy: case-by-case products with Brent's method for the bets,
// and the CR2 sandwich in matrix form for the clustered interval.
import fc from 'fast-check';
import { anytimeDifference } from '../src/statistics/betting';
import { clusteredDifference, studentT95 } from '../src/statistics/clustered';
import { plainDifference } from '../src/statistics/difference';
import { anytimeMedian, isSkewed } from '../src/statistics/normal-mixture';
import { seededRandom } from '../src/statistics/random';
import { anytimeSize, fixedHorizonSize } from '../src/statistics/sample-size';
import { bets, noEffect, stoppingTimes } from './support/simulated-experiment';

const EVEN = { share: 0.5, alpha: 0.05 };
const tally = (count, of) => ({ count, of });
const anyTally = fc.integer({ min: 1, max: 300 }).chain((of) => fc.nat(of).map((count) => tally(count, of)));
const range = (low, high, digits = 4) => ({
  low: expect.closeTo(low, digits),
  high: expect.closeTo(high, digits),
});
const shareFinite = (times) => times.filter(Number.isFinite).length / times.length;

describe('the always-valid difference', () => {
  test('matches the oracle at even and uneven shares', () => {
    expect(anytimeDifference(tally(5, 40), tally(20, 40), EVEN)).toMatchObject(range(0.046795, 0.675532));
    expect(anytimeDifference(tally(30, 90), tally(21, 34), { ...EVEN, share: 0.25 })).toMatchObject(
      range(-0.044759, 0.592965),
    );
  });

  test('names a winner in at most 5% of 2,000 runs without an effect, looked at after every canary', () => {
    expect(shareFinite(stoppingTimes(bets, noEffect, { runs: 2000, canaries: 200 }))).toBeLessThanOrEqual(
      0.05,
    );
  });

  test('finds 12.5% against 50% after a median of at most 60 canaries', () => {
    const times = stoppingTimes(bets, () => [0.125, 0.5], { runs: 1000 }).sort((a, b) => a - b);
    expect(times[500]).toBeLessThanOrEqual(60);
  });

  test('holds a true difference at every look in at least 95% of runs', () => {
    const excludesTruth = (a, b) => {
      if ((a.of + b.of) % 25 !== 0) return false;
      const { low, high } = anytimeDifference(a, b, EVEN);
      return low !== null && (low > 0.3 || high < 0.3);
    };
    expect(
      shareFinite(stoppingTimes(excludesTruth, () => [0.2, 0.5], { runs: 150, canaries: 200 })),
    ).toBeLessThanOrEqual(0.05);
  });

  test('contains its estimate, mirrors when arms swap, and excludes zero exactly when a winner is named', () => {
    fc.assert(
      fc.property(anyTally, anyTally, (a, b) => {
        const { value, low, high } = anytimeDifference(a, b, EVEN);
        expect(low).toBeLessThanOrEqual(value);
        expect(high).toBeGreaterThanOrEqual(value);
        expect(anytimeDifference(b, a, EVEN)).toMatchObject(range(-high, -low, 9));
        expect(low > 0 || high < 0).toBe(bets(a, b));
      }),
      { seed: 1 },
    );
  });

  test('gives no win to an arm for having fewer answers, and no number without any', () => {
    expect(bets(tally(40, 200), tally(11, 50))).toBe(false);
    expect(anytimeDifference(tally(3, 9), tally(0, 0), EVEN).value).toBeNull();
  });
});

describe('the clustered difference', () => {
  test("starts from Newcombe's worked example and Student's quantiles", () => {
    expect(plainDifference(tally(48, 80), tally(56, 70))).toMatchObject(range(0.0524, 0.3339, 3));
    expect([1, 3, 8, 29, 200].map(studentT95)).toEqual(
      [12.7062, 3.1824, 2.306, 2.0452, 1.9719].map((t) => expect.closeTo(t, 3)),
    );
  });

  test('matches the oracle for four unlike reviewers', () => {
    const clusters = [
      { a: tally(2, 20), b: tally(9, 22) },
      { a: tally(12, 18), b: tally(11, 20) },
      { a: tally(5, 25), b: tally(20, 24) },
      { a: tally(9, 10), b: tally(3, 12) },
    ];
    expect(clusteredDifference(clusters).difference).toMatchObject(range(-0.595573, 0.931013));
  });

  test('is never narrower than the plain one', () => {
    fc.assert(
      fc.property(fc.array(fc.record({ a: anyTally, b: anyTally }), { minLength: 1 }), (clusters) => {
        const { a, b, difference } = clusteredDifference(clusters);
        const plain = plainDifference(a, b);
        expect(difference.low).toBeLessThanOrEqual(plain.low + 1e-12);
        expect(difference.high).toBeGreaterThanOrEqual(plain.high - 1e-12);
      }),
      { seed: 1 },
    );
  });

  test('rules out nothing when each card had one reviewer of its own', () => {
    const clusters = [
      { a: tally(10, 100), b: tally(0, 0) },
      { a: tally(0, 0), b: tally(90, 100) },
    ];
    expect(clusteredDifference(clusters).difference).toMatchObject({ low: -1, high: 1 });
  });
});

describe('the normal mixture', () => {
  test('calls a split skewed when it is, and not by chance', () => {
    expect(isSkewed([600, 400], [0.5, 0.5])).toBe(true);
    expect(isSkewed([740, 260], [0.75, 0.25])).toBe(false);
    const skewed = (a, b) => isSkewed([a.of, b.of], [0.5, 0.5]);
    expect(shareFinite(stoppingTimes(skewed, () => [0, 0], { runs: 300, canaries: 300 }))).toBe(0);
  });

  test('bounds a median at every look, and gives no bound from a handful', () => {
    const random = seededRandom(3);
    const strays = Array.from({ length: 100 }, () => {
      const bins = Array.from({ length: 21 }, (_, from) => ({ from, to: from + 1, count: 0 }));
      return Array.from({ length: 200 }).some(() => {
        bins[Math.floor(random() * 21)].count++;
        const { low, high } = anytimeMedian(10, bins, 0.05);
        return low !== null && (low > 10.5 || high < 10.5);
      });
    });
    expect(strays.filter(Boolean).length).toBeLessThanOrEqual(5);
    const oneEach = (length) => Array.from({ length }, (_, from) => ({ from, to: from + 1, count: 1 }));
    expect(anytimeMedian(50, oneEach(100), 0.05)).toEqual({ value: 50, low: 34, high: 66 });
    expect(anytimeMedian(4, oneEach(8), 0.05).low).toBeNull();
  });
});

describe('sample sizes', () => {
  test.each([
    [0.125, 0.25, 152],
    [0.125, 0.5, 23],
    [0.91, 0.97, 245],
  ])('%d against %d takes %d an arm at a fixed horizon', (baseline, target, size) => {
    expect(fixedHorizonSize({ baseline, target, arms: 2 })).toBe(size);
  });

  test('the always-valid size is enough in at least four runs of five', () => {
    const canaries = 2 * anytimeSize({ baseline: 0.3, target: 0.6, arms: 2 });
    const found = shareFinite(stoppingTimes(bets, () => [0.3, 0.6], { runs: 300, canaries }));
    expect(found).toBeGreaterThanOrEqual(0.8);
    expect(found).toBeLessThan(0.95);
  });
});
