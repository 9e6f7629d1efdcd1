import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { freshStores, TEST_DATABASE_URL } from '../services/server/test/support/stores';
import { type BenchServer, withServer } from './support/bench-server';
import { prepareFlood } from './support/flood';
import { type Benchmark, memoryOf, millisecondsOf, percentile, report } from './support/report';
import { steadyIngest } from './support/steady';
import { bodies } from './support/traffic';

interface Job {
  name: string;
  events: number;
  perCall: number;
  connections: number;
}

const WARM_UP = 0.1;
const floodOf = (url: string, { events, perCall, connections }: Job, share = 1) =>
  prepareFlood(
    url,
    bodies({ requests: (events * share) / 4, seed: share === 1 ? 1 : 2 }, perCall),
    connections,
  );

async function baseline(job: Job): Promise<number> {
  const stores = await freshStores({ embedded: false });
  const child = spawn(process.execPath, [`${import.meta.dirname}/support/plain-ingest.mjs`], {
    env: stores.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const url = String(await once(child.stdout, 'data')).trim();
    await floodOf(url, job, WARM_UP)();
    return (1000 * job.events) / (await millisecondsOf(floodOf(url, job)));
  } finally {
    child.kill();
    await once(child, 'exit');
    await stores.remove();
  }
}

async function caughtUp(server: BenchServer): Promise<void> {
  await server.get('/v1/gates', { minPosition: (await server.get('/v1/gates')).freshness.logPosition });
}

function gatewatch(job: Job, embedded: boolean) {
  return withServer(
    async (server) => {
      await floodOf(server.url, job, WARM_UP)();
      await caughtUp(server);
      const durable = await millisecondsOf(floodOf(server.url, job));
      const queryable = durable + (await millisecondsOf(() => caughtUp(server)));
      const [{ requests, catchRate }] = (await server.get('/v1/metrics', { from: '2000-01-01' })).rows;
      if (requests + catchRate.of !== Math.round((job.events * (1 + WARM_UP)) / 4))
        throw new Error('Requests were lost');
      const rebuilt = job.perCall > 1 ? await millisecondsOf(() => server.post('/v1/rebuild')) : NaN;
      const rate = (milliseconds: number) => (1000 * job.events) / milliseconds;
      return {
        durable: rate(durable),
        queryable: rate(queryable),
        rebuild: rate(rebuilt) * (1 + WARM_UP),
        peak: memoryOf(server.pid).peak,
      };
    },
    { embedded },
  );
}

/** Polls without `minPosition`, which would hurry the rollup along. */
async function freshness(server: BenchServer, seconds: number) {
  const started = memoryOf(server.pid).now;
  // What creating the stores used is given back within the first minute.
  await sleep(60_000);
  const idle = memoryOf(server.pid).now;
  const delays: Promise<number>[] = [];
  const untilQueryable = async (position: number) => {
    while ((await server.get('/v1/gates')).freshness.rollupPosition < position) await sleep(50);
  };
  await steadyIngest(
    server,
    seconds,
    (position, call) => call % 7 === 0 && delays.push(millisecondsOf(() => untilQueryable(position))),
  );
  return {
    'MB at first start': started,
    'MB after a minute idle': idle,
    'acknowledged to queryable, p95 ms': percentile(await Promise.all(delays), 0.95),
  };
}

const benchmark: Benchmark = async ({ full }) => {
  const jobs: Job[] = [
    { name: 'single events, 64 connections', events: full ? 120_000 : 40_000, perCall: 1, connections: 64 },
    { name: 'batches of 500', events: full ? 1_000_000 : 200_000, perCall: 500, connections: 4 },
  ];
  if (!TEST_DATABASE_URL)
    console.log('Run this under .ci/with-postgres to compare with a Postgres server and the baseline.');
  const rows = [];
  for (const job of jobs) {
    const plain = TEST_DATABASE_URL ? await baseline(job) : NaN;
    const onServer = TEST_DATABASE_URL ? await gatewatch(job, false) : undefined;
    const embedded = await gatewatch(job, true);
    for (const [store, result, against] of [
      ['Postgres', onServer, plain],
      ['embedded', embedded, onServer?.queryable ?? NaN],
    ] as const) {
      if (!result) continue;
      const { durable, queryable, rebuild, peak } = result;
      rows.push({
        job: job.name,
        store,
        durable,
        queryable,
        against,
        ratio: queryable / against,
        'rebuild ratio': rebuild / queryable,
        'peak MB': peak,
      });
    }
  }
  report('Events a second. Postgres is held against the baseline, and embedded against Postgres', rows);
  report('At 1,000 events a second, embedded', [
    await withServer((server) => freshness(server, full ? 30 : 10)),
  ]);
};

export default benchmark;
