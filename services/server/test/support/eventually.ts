import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it passes, and gives its last failure after a minute. */
export async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
