import { timeText } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { reload } from '../api/use-api';

/** Stays in view while the server does not answer, so that old figures are never taken for current ones. */
export function OutageNotice({ error, timeZone }: { error: Error; timeZone: string }) {
  const [since] = useState(Date.now);
  return (
    <div className="notice watch outage row apart" role="alert">
      <p>
        {error.message} Nothing here has been updated since {timeText(since, timeZone)} ({timeZone}).
      </p>
      <button className="no-print" onClick={() => void reload()}>
        Try again
      </button>
    </div>
  );
}
