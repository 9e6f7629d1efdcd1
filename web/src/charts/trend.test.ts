import { loneIntervals, timeTicks, trendPoints } from './trend';

const series = (from, to, values) => ({
  window: { from, to },
  rows: Object.entries(values).map(([day, value]) => ({ group: { day, week: day }, value })),
});
const read = (row) => ({ value: row?.value ?? null });

test('a day without a figure is a gap, today is dashed, and the period before lines up', () => {
  const current = series('2026-03-02', '2026-03-05', { '2026-03-02': 1, '2026-03-04': 3, '2026-03-05': 4 });
  const points = trendPoints(
    current,
    series('2026-02-26', '2026-03-01', { '2026-02-27': 9 }),
    'day',
    '2026-03-05',
    read,
  );
  expect(points.map(({ finished, unfinished, previous }) => [finished, unfinished, previous])).toEqual([
    [1, null, null],
    [null, null, 9],
    [3, 3, null],
    [null, 4, null],
  ]);
});

test('weeks start on Monday, and a past window has nothing unfinished', () => {
  const points = trendPoints(
    series('2026-03-04', '2026-03-10', { '2026-03-09': 2 }),
    undefined,
    'week',
    '2027-01-01',
    read,
  );
  expect(points).toMatchObject([
    { date: '2026-03-02' },
    { date: '2026-03-09', finished: 2, unfinished: null },
  ]);
});

test('the time axis encloses its values', () => {
  expect([timeTicks([2, 45]), timeTicks([0, 0.2]), timeTicks([10])]).toEqual([
    [1, 3, 10, 30, 60],
    [0.1, 0.3],
    [10, 30],
  ]);
});

test('a count is unknown before the first day of the gate, and an interval between gaps stands alone', () => {
  const days = { ...series('2026-03-02', '2026-03-03', {}), since: '2026-03-03' };
  const points = trendPoints(days, undefined, 'day', '2027-01-01', () => ({ value: 0, low: 0, high: 1 }));
  expect(points.map(({ finished }) => finished)).toEqual([null, 0]);
  expect(loneIntervals(points)).toEqual([{ date: '2026-03-03', band: [0, 1] }]);
});
