import type { CardHistory, CardVersion } from '@gatewatch/core/cards/versions';
import { addDays, daysIn } from '@gatewatch/core/time/calendar';
import { periodOf, type TrendPoint } from '../charts/trend';
import { TrendChart } from '../charts/trend-chart';
import { Empty } from '../ui/loaded';

export function LengthChart({
  lengths,
  versions,
}: {
  lengths: CardHistory['lengths'];
  versions: CardVersion[];
}) {
  const [first, last] = [lengths[0], lengths.at(-1)];
  if (!first || !last) {
    return (
      <Empty>
        Length is unknown. Send <code>card.content</code> to follow it.
      </Empty>
    );
  }
  const words = new Map(lengths.map(({ week, meanWords }) => [week, meanWords]));
  const points = Array.from(
    { length: Math.ceil(daysIn(first.week, last.week) / 7) },
    (_, index): TrendPoint => {
      const date = addDays(first.week, 7 * index);
      const value = words.get(date) ?? null;
      return {
        date,
        reading: { value, note: 'words' },
        finished: value,
        unfinished: null,
        band: null,
        previous: null,
      };
    },
  );
  const marks = versions.flatMap(({ version, firstDay }) =>
    firstDay ? { date: periodOf(firstDay, 'week'), text: `First shown: ${version}` } : [],
  );
  return (
    <TrendChart
      label="Average words on the card, by week"
      points={points}
      unit="count"
      step="week"
      marks={marks}
    />
  );
}
