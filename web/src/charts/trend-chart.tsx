import { count, dateText, duration, percent } from '@gatewatch/core/wording/figures';
import {
  Area,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { loneIntervals, type Step, timeTicks, type TrendPoint } from './trend';

export type Unit = 'share' | 'seconds' | 'count';

export const WRITE = { share: percent, seconds: duration, count } as const;
export const CHART_HEIGHT = 260;
export const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)' } } as const;

const STRAIGHT = { type: 'linear', isAnimationActive: false, activeDot: false } as const;
const DOT = { r: 2.5, fill: 'var(--accent)', strokeWidth: 0 };

interface TrendChartProps {
  label: string;
  points: TrendPoint[];
  unit: Unit;
  step: Step;
  /** Something that happened on a date: a note, or a new version. */
  marks?: { date: string; text: string }[];
  target?: number;
  onPick?(date: string): void;
}

function axisFor(unit: Unit, points: TrendPoint[]) {
  if (unit === 'share') return { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] };
  if (unit === 'count') return { allowDecimals: false };
  const ticks = timeTicks(
    points.flatMap(({ reading, band, previous }) =>
      [reading.value, previous, ...(band ?? [])].filter((value) => value !== null),
    ),
  );
  return {
    scale: 'log' as const,
    domain: [ticks[0] ?? 1, ticks.at(-1) ?? 60],
    ticks,
    allowDataOverflow: true,
  };
}

export function TrendChart({ label, points, unit, step, marks = [], target, onPick }: TrendChartProps) {
  const write = WRITE[unit];
  const tip = ({ label: date }: { label?: unknown }) => {
    const point = points.find((candidate) => candidate.date === date);
    return (
      point && (
        <div className="chart-tip">
          <div className="muted">
            {step === 'week' && 'Week of '}
            {dateText(point.date)}
            {point.finished !== point.reading.value && ', not over yet'}
          </div>
          <strong>{write(point.reading.value)}</strong> {point.reading.note}
          {point.previous !== null && <div className="muted">Previous period: {write(point.previous)}</div>}
          {marks.map(({ date: marked, text }, index) => marked === date && <div key={index}>{text}</div>)}
        </div>
      )
    );
  };
  return (
    <div className="chart">
      <ResponsiveContainer height={CHART_HEIGHT}>
        <ComposedChart
          data={points}
          title={label}
          margin={{ top: 16, right: 12, bottom: 0, left: 0 }}
          onClick={({ activeLabel }) => typeof activeLabel === 'string' && onPick?.(activeLabel)}
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis
            dataKey="date"
            {...AXIS}
            minTickGap={36}
            tickFormatter={(date: string) => dateText(date, points.length > 53 && step === 'week')}
          />
          <YAxis
            {...AXIS}
            width={52}
            tickFormatter={(value: number) => write(value)}
            {...axisFor(unit, points)}
          />
          <Tooltip
            content={tip}
            filterNull={false}
            isAnimationActive={false}
            cursor={{ stroke: 'var(--line-strong)' }}
          />
          <Area {...STRAIGHT} dataKey="band" stroke="none" fill="var(--accent)" fillOpacity={0.1} />
          {loneIntervals(points).map(({ date, band: [low, high] }) => (
            <ReferenceLine
              key={date}
              segment={[
                { x: date, y: low },
                { x: date, y: high },
              ]}
              stroke="var(--accent)"
              strokeOpacity={0.2}
              strokeWidth={8}
            />
          ))}
          {target !== undefined && <ReferenceLine y={target} stroke="var(--muted)" strokeDasharray="2 4" />}
          {[...new Set(marks.map(({ date }) => date))].map((date) => (
            <ReferenceLine
              key={date}
              x={date}
              stroke="var(--line-strong)"
              label={{ value: '▾', position: 'top', fill: 'var(--muted)' }}
            />
          ))}
          <Line {...STRAIGHT} dataKey="previous" stroke="var(--line-strong)" dot={false} />
          <Line {...STRAIGHT} dataKey="finished" stroke="var(--accent)" strokeWidth={2} dot={DOT} />
          <Line
            {...STRAIGHT}
            dataKey="unfinished"
            stroke="var(--accent)"
            strokeWidth={2}
            strokeDasharray="4 4"
            dot={DOT}
          />
        </ComposedChart>
      </ResponsiveContainer>
    </div>
  );
}
