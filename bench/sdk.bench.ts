// What the SDK adds to a gate's decision, beside the plain way to report: posting each event and waiting.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Gate } from '../services/sdk/dist/index.js';
import { StandIn } from '../services/sdk/src/drill/stand-in';
import { simulatedRefund } from '../services/sdk/src/example/simulated-refund';
import { ADMIN_KEY } from '../services/server/test/support/api-client';
import { withServer } from './support/bench-server';
import { type Benchmark, latency, millisecondsOf, percentile, report } from './support/report';

const card = { version: 'v1', content: 'Refund this invoice to the account on file. '.repeat(15) };
const decision = { outcome: 'approve', reviewer: 'ana', readMs: 21_000 } as const;

async function timeSteps(gate: Gate, requests: number) {
  const times = {
    request: [] as number[],
    shown: [] as number[],
    decide: [] as number[],
    execute: [] as number[],
  };
  for (let count = 0; count < requests; count++) {
    const request = { ...simulatedRefund(), requestId: randomUUID() };
    times.request.push(await millisecondsOf(() => gate.request(request)));
    times.shown.push(
      await millisecondsOf(async () => gate.shown(request.requestId, { reviewer: 'ana', card })),
    );
    times.decide.push(await millisecondsOf(() => gate.decide(request.requestId, decision)));
    times.execute.push(await millisecondsOf(() => gate.execute(request, () => {})));
    // Lets batches leave between requests, as they would in a gate.
    await nextTurn();
  }
  return Object.entries(times).map(([step, list]) => ({
    step,
    p50: percentile(list, 0.5),
    p95: percentile(list, 0.95),
  }));
}

const row = (way: string, { step, p50, p95 }: { step: string; p50: number; p95: number }) => ({
  way,
  step,
  'p50 ms': p50,
  'p95 ms': p95,
});

const benchmark: Benchmark = async ({ full }) => {
  const requests = full ? 10_000 : 1500;
  const stateDir = mkdtempSync(path.join(tmpdir(), 'gatewatch-bench-sdk-'));
  const open = (url: string) =>
    new Gate({ gate: 'sdk', url, key: ADMIN_KEY, stateDir, timeoutMs: 120_000, onError() {} });
  const unreachable = Object.assign(new StandIn(), { down: true });
  try {
    await withServer(async (server) => {
      const post = () =>
        server.events([
          {
            id: randomUUID(),
            type: 'decided',
            gate: 'plain',
            requestId: randomUUID(),
            at: new Date().toISOString(),
            ...decision,
          },
        ]);
      const rows = [row('post and wait', { step: 'decide', ...(await latency(requests / 10, post)) })];
      for (const [way, url] of [
        ['SDK', server.url],
        ['SDK, Gatewatch down', await unreachable.listen()],
      ] as const) {
        const gate = open(url);
        rows.push(...(await timeSteps(gate, requests)).map((step) => row(way, step)));
        await gate.close();
      }
      report(
        `Time added to a gate, over ${requests} requests. Execute syncs the spent permit to disk.`,
        rows,
      );

      const gate = open(server.url);
      const milliseconds = await millisecondsOf(() => gate.close());
      await server.events([
        { id: 'last', type: 'tallied', gate: 'plain', at: new Date().toISOString(), action: 'end', count: 0 },
      ]);
      const [metrics] = await server.metrics({ gate: 'sdk' });
      report('Catching up after the outage', [
        { events: requests * 4, ms: milliseconds, 'decisions lost': requests * 2 - metrics.decisions },
      ]);
    });
  } finally {
    await unreachable.close();
    rmSync(stateDir, { recursive: true, force: true });
  }
};

export default benchmark;
