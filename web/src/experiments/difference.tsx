import type { MaybeEstimate } from '@gatewatch/core/statistics/difference';
import { points } from '@gatewatch/core/wording/figures';
import { Interval, Unknown } from '../ui/rate';

interface DifferenceProps {
  estimate: MaybeEstimate;
  /** Seconds; otherwise a difference of shares, written in points. */
  seconds?: boolean;
}

const LEAST_REACH = 0.25;

/** A difference with its interval, drawn against zero. */
export function Difference({ estimate, seconds }: DifferenceProps) {
  if (estimate.value === null) return <Unknown why="Not enough cases on both cards" />;
  const { value, low, high } = estimate;
  const write = (figure: number) => points(seconds ? figure / 100 : figure);
  const range = `${write(low)} to ${write(high)}`;
  const reach = Math.max(LEAST_REACH, -low, high);
  return (
    <span className="rate" style={{ minWidth: 200 }}>
      <span className="figure">
        <strong>
          {write(value)} {seconds ? 's' : 'points'}
        </strong>{' '}
        <span className="muted small">{range}</span>
      </span>
      <Interval {...estimate} scale={[-reach, reach]} mark={0} label={`95% interval ${range}`} />
    </span>
  );
}
