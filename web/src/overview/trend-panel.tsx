import type { Mark } from '@gatewatch/core/advice/api';
import { addDays } from '@gatewatch/core/time/calendar';
import { dateText } from '@gatewatch/core/wording/figures';
import { useRouter } from 'next/navigation';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { daysPer, periodOf, type Step, trendPoints } from '../charts/trend';
import { CHART_HEIGHT, TrendChart } from '../charts/trend-chart';
import { useView } from '../shell/use-view';
import { previousWindow } from '../shell/window';
import { GLOSSARY } from '../ui/glossary';
import { Empty, Loaded } from '../ui/loaded';
import { type HeadlineName, HEADLINES } from './headlines';

const BAND = {
  share: ' The band is the 95% interval.',
  seconds: ' The band holds 8 in 10 times.',
  count: '',
};

/** One number over the window, beside the period before, with what changed marked on it. */
export function Trend({ name, step, target }: { name: HeadlineName; step: Step; target?: number }) {
  const { filters, gate, from, to, link } = useView();
  const router = useRouter();
  const before = previousWindow({ from, to });
  const current = useMetrics(filters, step);
  const previous = useMetrics(before.to >= gate.firstDay ? { ...filters, ...before } : null, step).data;
  const marks = useApi<{ marks: Mark[] }>(gatePath(gate.gate, 'marks'), { from, to }).data?.marks ?? [];
  const { unit, read, behind, whenUnknown } = HEADLINES[name];
  const [label, meaning] = GLOSSARY[name];

  return (
    <div className="stack tight">
      <Loaded from={current} height={CHART_HEIGHT}>
        {({ rows }) => {
          const points = trendPoints(
            { window: { from, to }, rows, since: gate.firstDay },
            previous && { window: before, rows: previous.rows, since: gate.firstDay },
            step,
            gate.today,
            read,
          );
          if (points.every(({ reading }) => reading.value === null))
            return (
              <Empty height={CHART_HEIGHT}>{whenUnknown || 'Nothing was reported'} in this period.</Empty>
            );
          return (
            <TrendChart
              label={`${label} by ${step}`}
              {...{ points, unit, step, target }}
              marks={marks.map((mark) => ({ ...mark, date: periodOf(mark.date, step) }))}
              onPick={(date) =>
                router.push(
                  link('/requests/', { ...behind, from: date, to: addDays(date, daysPer(step) - 1) }),
                )
              }
            />
          );
        }}
      </Loaded>
      <p className="muted small">
        {meaning} By {step}.{BAND[unit]} {previous && 'The grey line is the period before.'}
      </p>
      {marks.length > 0 && (
        <p className="muted small">
          {marks
            .slice(-6)
            .map(({ date, text }) => `▾ ${dateText(date, false)}: ${text}`)
            .join(' · ')}
        </p>
      )}
    </div>
  );
}
