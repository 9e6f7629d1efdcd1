import { armGate } from '../services/server/test/support/canaries';
import { withServer } from './support/bench-server';
import { type Benchmark, latency, millisecondsOf, percentile, report } from './support/report';

const CLAIMS = 200;

const benchmark: Benchmark = () =>
  withServer(async (server) => {
    const path = await armGate(server, 'claims');
    const claim = (n: number) => server.post(`${path}/claim`, { reviewer: `reviewer-${n % 40}` });
    const empty = await latency(CLAIMS, claim);
    const times: number[] = [];
    for (let n = 0; n < CLAIMS; n++) {
      await server.post(`${path}/plant`, { reviewer: `reviewer-${n % 40}` });
      times.push(await millisecondsOf(async () => (await claim(n)).canaries[0].requestId));
    }
    report('A claim over HTTP, embedded, ms', [
      { claim: 'nothing due', ...empty },
      { claim: 'one handed over and logged', p50: percentile(times, 0.5), p95: percentile(times, 0.95) },
    ]);
  });

export default benchmark;
