import { addDays } from '@gatewatch/core/time/calendar';
import { reviewed, secondsAfter } from './events';

export const FIRST = '2026-03-02';
export const ROTA = ['ana', 'ben', 'cy', 'dee'];
const REASON = { reason: { code: 'wrong_value' } };

/** Cards over `days` days, dealt round the rota and spaced so that there are no sittings. `each(n, day)` gives a card's options. */
export function traffic(gate, days, perDay, each, { rota = ROTA, gap = 900 } = {}) {
  let n = 0;
  return Array.from({ length: days }, (_, day) =>
    Array.from({ length: typeof perDay === 'function' ? perDay(day) : perDay }, (__, place) => {
      const at = secondsAfter(`${addDays(FIRST, day)}T08:00:00Z`, Math.floor(place / rota.length) * gap);
      return reviewed(gate, `r${n}`, at, {
        reviewer: rota[place % rota.length],
        decided: REASON,
        ...each(n++, day, place),
      });
    }),
  ).flat(2);
}

export const badTest = (outcome, more = {}) => ({ test: { kind: 'bad' }, outcome, ...more });
