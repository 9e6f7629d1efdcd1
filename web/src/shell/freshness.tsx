import { timeText } from '@gatewatch/core/wording/figures';
import { useSession } from './session';

/** Fewer entries than this behind is an ordinary moment of ingest. */
const ORDINARY_LAG = 1000;

/** Says so when the numbers do not include everything that has been stored. */
export function StalenessNotice({ timeZone }: { timeZone: string }) {
  const { logPosition, rollupPosition, behindSince } = useSession().freshness;
  if (rollupPosition === null) {
    return (
      <p className="notice watch" role="status">
        ClickHouse cannot be reached, so no numbers can be read. Events are still being stored, and will be
        counted when it is back.
      </p>
    );
  }
  if (!behindSince || logPosition - rollupPosition < ORDINARY_LAG) return null;
  return (
    <p className="notice watch" role="status">
      These numbers leave out what arrived after {timeText(behindSince, timeZone)}. They are catching up.
    </p>
  );
}
