import { withServer } from './support/bench-server';
import { type Benchmark, memoryOf, report } from './support/report';
import { steadyIngest } from './support/steady';

const SAMPLES = 5;

const benchmark: Benchmark = ({ full }) =>
  withServer(async (server) => {
    const seconds = full ? 600 : 20;
    const rows = [];
    for (let sample = 1; sample <= SAMPLES; sample++) {
      await steadyIngest(server, seconds / SAMPLES);
      await server.read('/v1/findings');
      rows.push({ seconds: (sample * seconds) / SAMPLES, MB: memoryOf(server.pid).now });
    }
    report('Memory at 1,000 events a second, embedded', rows);
  });

export default benchmark;
