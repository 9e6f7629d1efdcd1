import { createWriteStream, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ADMIN_KEY } from '../services/server/test/support/api-client';
import { spawnGatewatch } from '../services/server/test/support/command';
import { load, withServer } from './support/bench-server';
import { type Benchmark, latency, millisecondsOf, report } from './support/report';
import { invoiceOf, requestIdOf } from './support/traffic';

const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.log("peak",process.resourceUsage().maxRSS))';

/** Times the whole command, start-up included. */
async function timeVerify(args: string[], env: Record<string, string> = {}) {
  const start = performance.now();
  const { code, stdout, stderr } = await spawnGatewatch(['verify', ...args], env, ['--import', PRINT_PEAK])
    .ended;
  if (code !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - start) / 1000, peak: Number(/peak (\d+)/.exec(stdout)?.[1]) / 1024 };
}

const benchmark: Benchmark = ({ full }) =>
  withServer(async (server) => {
    const shape = { requests: full ? 250_000 : 25_000, days: 27 };
    const events = shape.requests * 4;
    await load(server, shape);
    const inFolder = (name: string) => path.join(server.env.GATEWATCH_DATA_DIR as string, name);
    const nth = (run: number) => (run * 7919) % shape.requests;
    const finding = async (query: object) => {
      if ((await server.get('/v1/requests', query)).total === 0)
        throw new Error(`Nothing has ${JSON.stringify(query)}`);
    };
    const reads: Record<string, (run: number) => Promise<unknown>> = {
      'lookup by business id': (run) => finding({ ref: invoiceOf(nth(run)) }),
      'a record with its proofs': (run) =>
        server.get(`/v1/gates/gate-0/requests/${requestIdOf(nth(run), shape)}`),
      'a rare word': (run) => finding({ q: invoiceOf(nth(run)) }),
      'two common words': () => finding({ q: 'refund kalo' }),
      'the newest 50': () => finding({}),
      'exceptions by kind': () => server.get('/v1/exceptions'),
    };
    const rows = [];
    for (const [read, call] of Object.entries(reads)) {
      const { p50, p95 } = await latency(40, call);
      rows.push({ read, 'p50 ms': p50, 'p95 ms': p95 });
    }
    report(`Reads over ${events.toLocaleString('en')} simulated events`, rows);

    writeFileSync(inFolder('kept.txt'), await server.get('/v1/log/checkpoint'));
    const kept = ['--key', (await server.get('/v1/log/key')).trim(), '--checkpoint', inFolder('kept.txt')];
    const writing = await millisecondsOf(async () => {
      const headers = { authorization: `Bearer ${ADMIN_KEY}` };
      const { body } = await fetch(`${server.url}/v1/gates/gate-0/evidence?seed=bench&from=2000-01-01`, {
        headers,
      });
      await pipeline(body as unknown as AsyncIterable<Uint8Array>, createWriteStream(inFolder('pack.zip')));
    });
    const runs = {
      'verify the pack': await timeVerify([inFolder('pack.zip'), ...kept]),
      'verify the live log': await timeVerify(kept, { GATEWATCH_URL: server.url, GATEWATCH_KEY: ADMIN_KEY }),
    };
    report(
      `An evidence pack of all of them, ${Math.round(statSync(inFolder('pack.zip')).size / 2 ** 20)} MB`,
      [
        ...Object.entries(runs).map(([step, { seconds, peak }]) => ({
          step,
          'events/s': events / seconds,
          'peak MB': peak,
        })),
        { step: 'write the pack', 'events/s': (events * 1000) / writing },
      ],
    );
  });

export default benchmark;
