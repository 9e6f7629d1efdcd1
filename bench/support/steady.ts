import { setTimeout as sleep } from 'node:timers/promises';
import type { BenchServer } from './bench-server';
import { bodies } from './traffic';

const CALLS_A_SECOND = 20;

/** Posts 1,000 events a second for a time, calling `acknowledged` with each position. Stops early once `stop` is aborted. */
export async function steadyIngest(
  server: BenchServer,
  seconds: number,
  acknowledged?: (position: number, call: number) => void,
  stop?: AbortSignal,
) {
  const start = performance.now();
  let call = 0;
  for (const body of bodies(
    { requests: 250 * seconds, days: 0.01, seed: Date.now() % 1e6 },
    1000 / CALLS_A_SECOND,
  )) {
    if (stop?.aborted) return;
    const { position } = await server.post('/v1/events', body);
    acknowledged?.(position, call);
    await sleep(Math.max(0, start + (++call * 1000) / CALLS_A_SECOND - performance.now()));
  }
}
