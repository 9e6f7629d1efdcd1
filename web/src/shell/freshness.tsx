import { MINUTE } from '@gatewatch/core/time/calendar';
import { timeText } from '@gatewatch/core/wording/figures';
import { useEffect, useState } from 'react';
import { useSession } from './session';

/** Fewer entries than this behind, for under a minute, is an ordinary moment of ingest. */
const ORDINARY_LAG = 1000;

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE / 4);
    return () => clearInterval(timer);
  }, []);
  return now;
}

/** Says so when the numbers do not include everything that has been stored. */
export function StalenessNotice({ timeZone }: { timeZone: string }) {
  const { logPosition, rollupPosition, behindSince } = useSession().freshness;
  const now = useNow();
  const since = behindSince && timeText(behindSince, timeZone);
  if (rollupPosition === null) {
    return (
      <p className="notice watch" role="status">
        ClickHouse cannot be reached, so no numbers can be read.{' '}
        {since && `Nothing that arrived since ${since} has been counted. `}
        Events are still being stored, and will be counted when it is back.
      </p>
    );
  }
  if (!behindSince) return null;
  if (logPosition - rollupPosition < ORDINARY_LAG && now - Date.parse(behindSince) < MINUTE) return null;
  return (
    <p className="notice watch" role="status">
      These numbers leave out what arrived since {since}. If they do not catch up, check that a scheduler is
      running.
    </p>
  );
}
