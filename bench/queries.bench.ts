import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, utcDate } from '@gatewatch/core/time/calendar';
import { Session } from 'chdb';
import pg from 'pg';
import { serve } from '../services/server/test/support/command';
import { freshStores, TEST_DATABASE_URL } from '../services/server/test/support/stores';
import { launchBrowser, openTab, settled } from '../web/test/support/browser';
import { type BenchServer, load } from './support/bench-server';
import { type Benchmark, latency, memoryOf, percentile, report } from './support/report';
import { steadyIngest } from './support/steady';
import { ACTIONS } from './support/traffic';

const DAYS = 365;
const TODAY = utcDate(Date.now());
const YEAR = { gate: 'gate-0', from: addDays(TODAY, -DAYS), to: TODAY };
const WINDOW = `gate = 'gate-0' AND day BETWEEN '${YEAR.from}' AND '${YEAR.to}'`;

/** Works on the stopped server's ClickHouse, then times the baseline: the same rows in a table of its own. */
async function timeFinalAfter(folder: string, work: (session: Session) => Promise<void>): Promise<number> {
  const session = new Session(path.join(folder, 'clickhouse'));
  try {
    await work(session);
    while ((await session.queryAsync('SELECT count() FROM system.merges')).text().trim() !== '0')
      await sleep(500);
    const question = `SELECT reviewer, count(), countIf(outcome = 'approve'), quantilesExactInclusive(0.5, 0.9)(readSeconds)
      FROM plain FINAL WHERE ${WINDOW} GROUP BY reviewer`;
    return (await latency(7, () => session.queryAsync(question))).p50;
  } finally {
    session.close();
  }
}

async function fill(session: Session, total: number): Promise<void> {
  const facts = readFileSync(`${import.meta.dirname}/support/facts.sql`, 'utf8').replace(/^--.*\n/, '');
  const parameters = { total, days: DAYS, end: Date.now(), actions: ACTIONS };
  const columns = 'gate, day, requestId, version, reviewer, outcome, readSeconds';
  await session.queryAsync(
    `CREATE TABLE plain ENGINE = ReplacingMergeTree(version) ORDER BY (gate, day, requestId) EMPTY AS SELECT ${columns} FROM fact_versions`,
  );
  // The second pass stands for late events: one request in fifty gets a newer version, in both tables alike.
  for (const [version, every] of [
    [1, 1],
    [2, 50],
  ]) {
    await session.queryBindAsync(facts, { ...parameters, version, every });
    await session.queryAsync(
      `INSERT INTO plain SELECT ${columns} FROM fact_versions WHERE version = ${version}`,
    );
  }
  await session.queryAsync(
    `INSERT INTO rollup_state SELECT version + 1, position, root, definition, arrayMap(n -> today() - n, range(${DAYS + 1}))
     FROM rollup_state ORDER BY version DESC LIMIT 1`,
  );
}

/** What Gatewatch's table does by itself after five quiet minutes. The baseline is given the same. */
async function merge(session: Session): Promise<void> {
  for (const table of ['fact_versions', 'plain']) await session.queryAsync(`OPTIMIZE TABLE ${table} FINAL`);
}

async function timePostgres(total: number): Promise<number> {
  const stores = await freshStores({ embedded: false });
  const client = new pg.Client(stores.env.DATABASE_URL);
  await client.connect();
  try {
    await client.query(
      `CREATE UNLOGGED TABLE plain AS
       SELECT 'gate-0' AS gate, current_date - (n::bigint * ${DAYS} / ${total})::int AS day, (random() * 19)::int AS reviewer,
         CASE WHEN random() < 0.06 THEN 'reject' ELSE 'approve' END AS outcome, 12 * exp(random() + random() - 1) AS seconds
       FROM generate_series(1, ${total}) AS n;
       CREATE INDEX ON plain (gate, day); ANALYZE plain`,
    );
    const question = `SELECT reviewer, count(*), count(*) FILTER (WHERE outcome = 'approve'),
      percentile_cont(ARRAY[0.5, 0.9]) WITHIN GROUP (ORDER BY seconds) FROM plain WHERE ${WINDOW} GROUP BY reviewer`;
    return (await latency(1, () => client.query(question))).p50;
  } finally {
    await client.end();
    await stores.remove();
  }
}

async function timeOverview(server: BenchServer) {
  const browser = await launchBrowser();
  const stop = new AbortController();
  const ingest = steadyIngest(server, 120, undefined, stop.signal);
  try {
    const page = await openTab(browser, server.url);
    const calls: number[] = [];
    page.on(
      'requestfinished',
      (request) => request.url().includes('/v1/') && calls.push(request.timing().responseEnd),
    );
    const drawn = await latency(10, async () => {
      await page.goto('/overview/?gate=gate-0', { waitUntil: 'commit' });
      await page.waitForFunction(
        () => document.querySelector('.recharts-line') && document.querySelector('.answer'),
      );
      await settled(page);
    });
    return {
      'drawn, median ms': drawn.p50,
      'each call, p95 ms': percentile(calls, 0.95),
      'peak MB': memoryOf(server.pid).peak,
    };
  } finally {
    stop.abort();
    await Promise.all([ingest, browser.close()]);
  }
}

const benchmark: Benchmark = async ({ full }) => {
  const total = full ? 10_000_000 : 1_000_000;
  const stores = await freshStores({ embedded: true });
  const start = async () => ({ ...(await serve(stores.env)), env: stores.env });
  let server = await start();
  try {
    await load(server, { requests: 2000, days: DAYS });
    const postgres = TEST_DATABASE_URL ? await timePostgres(total) : NaN;
    const states = {
      'just after late events in every month': (session: Session) => fill(session, total),
      merged: merge,
    };
    const rows = [];
    for (const [state, work] of Object.entries(states)) {
      await server.stop();
      const final = await timeFinalAfter(stores.folder, work);
      server = await start();
      // Lets the daily rollups settle.
      if (work !== merge) await sleep(total / 600 + 6000);
      const time = async (elapsed: boolean) =>
        (await latency(9, () => server.get('/v1/metrics', { ...YEAR, by: 'reviewer', elapsed }))).p50;
      const ours = await time(false);
      rows.push({
        state,
        Gatewatch: ours,
        'with elapsed time too': await time(true),
        'indexed Postgres': postgres,
        'times faster': postgres / ours,
        'ReplacingMergeTree FINAL': final,
        ratio: final / ours,
      });
    }
    report(
      `A year by reviewer with exact quantiles, over ${total.toLocaleString('en')} requests, median ms`,
      rows,
    );
    report('The overview of 28 days in a browser, during ingest at 1,000 events a second', [
      await timeOverview(server),
    ]);
  } finally {
    await server.stop();
    await stores.remove();
  }
};

export default benchmark;
