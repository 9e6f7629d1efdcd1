import type { Rate } from '@gatewatch/core/statistics/wilson';
import { outOf, percent, UNKNOWN } from '@gatewatch/core/wording/figures';
import { Link } from './link';

interface IntervalProps {
  value: number;
  low: number;
  high: number;
  /** The ends of the axis. */
  scale?: [number, number];
  /** A line to judge against, such as a target or zero. */
  mark?: number;
  label: string;
}

/** An estimate and its interval, drawn on a line. */
export function Interval({ value, low, high, scale: [min, max] = [0, 1], mark, label }: IntervalProps) {
  const place = (point: number) => (100 * (Math.min(max, Math.max(min, point)) - min)) / (max - min);
  return (
    <span className="interval" role="img" aria-label={label} title={label}>
      {mark !== undefined && <span className="interval-mark" style={{ left: `${place(mark)}%` }} />}
      <span
        className="interval-range"
        style={{ left: `${place(low)}%`, width: `${place(high) - place(low)}%` }}
      />
      <span className="interval-value" style={{ left: `${place(value)}%` }} />
    </span>
  );
}

export const intervalText = ({ low, high }: Rate): string =>
  `95% interval ${percent(low)} to ${percent(high)}`;

export const RateInterval = ({ rate, mark }: { rate: Rate; mark?: number }) =>
  rate.value !== null && (
    <Interval value={rate.value} low={rate.low} high={rate.high} mark={mark} label={intervalText(rate)} />
  );

export function Unknown({ why = 'Nothing to measure' }: { why?: string }) {
  return (
    <span className="muted" title={why}>
      <span aria-hidden>{UNKNOWN}</span>
      <span className="visually-hidden">{why}</span>
    </span>
  );
}

/** A percentage with its counts and its interval. With `href`, it opens the requests behind it. */
export function RateFigure({ rate, href, mark }: { rate: Rate; href?: string; mark?: number }) {
  if (rate.value === null) return <Unknown />;
  const figure = (
    <>
      <span className="figure">
        <strong>{percent(rate.value)}</strong> <span className="muted small">{outOf(rate)}</span>
      </span>
      <RateInterval rate={rate} mark={mark} />
    </>
  );
  return href ? (
    <Link className="rate plain" href={href}>
      {figure}
    </Link>
  ) : (
    <span className="rate">{figure}</span>
  );
}
