import { assignedVersion } from '@gatewatch/core/experiments/assignment';
import type { Results } from '@gatewatch/core/experiments/results';
import type { Tally } from '@gatewatch/core/statistics/difference';
import { Z_95 } from '@gatewatch/core/statistics/wilson';
import { DAY } from '@gatewatch/core/time/calendar';
import {
  bets,
  type Judge,
  noEffect,
  stoppingTimes,
} from '../services/core/test/support/simulated-experiment';
import { launchBrowser, openTab } from '../web/test/support/browser';
import { type BenchServer, withServer } from './support/bench-server';
import { type Benchmark, latency, percentile, report } from './support/report';
import { traffic } from './support/traffic';

const LEAST_AN_ARM = 10;
const TUNED_TO = 5000;

/** Names a winner when the difference is past so many standard errors, once each arm has a few canaries. */
function pastErrors(errorsAfter: (canaries: number) => number): Judge {
  const variance = ({ count, of }: Tally) => ((count / of) * (1 - count / of)) / of;
  return (a, b) =>
    Math.min(a.of, b.of) >= LEAST_AN_ARM &&
    Math.abs(b.count / b.of - a.count / a.of) >
      errorsAfter(a.of + b.of) * Math.sqrt(variance(a) + variance(b));
}

/** The asymptotic confidence sequence of Waudby-Smith and others, as a multiple of the standard error. */
function asymptoticErrors(canaries: number, alpha = 0.05): number {
  const scaled = (canaries * (-2 * Math.log(alpha) + Math.log(1 - 2 * Math.log(alpha)))) / TUNED_TO;
  return Math.sqrt((2 * (scaled + 1) * Math.log(Math.sqrt(scaled + 1) / alpha)) / scaled);
}

const METHODS: Record<string, Judge> = {
  'Gatewatch: bets on the arm': bets,
  'Asymptotic confidence sequence, tuned to 5,000': pastErrors(asymptoticErrors),
  'z-test, peeked': pastErrors(() => Z_95),
};

function compareMethods(): void {
  const median = (judge: Judge, target: number, runs: number) =>
    percentile(
      stoppingTimes(judge, () => [0.125, target], { runs, canaries: 3000 }),
      0.5,
    );
  report(
    'A look after every canary. False winners: 2,000 runs of 400 canaries, four unlike reviewers, six unlike templates',
    Object.entries(METHODS).map(([method, judge]) => ({
      method,
      'false winners': `${stoppingTimes(judge, noEffect).filter(Number.isFinite).length / 20}%`,
      'median canaries, 12.5% against 50%': median(judge, 0.5, 2000),
      'against 25%': median(judge, 0.25, 400),
    })),
  );
}

const GATE = '/v1/gates/gate-0';

/** Every request is of the experiment's action, and shows the card that it was assigned. */
async function runExperiment(server: BenchServer, requests: number): Promise<void> {
  const arms = ['v1', 'v2'].map((version) => ({ version, weight: 1 }));
  const plan = {
    name: 'bench',
    action: 'refund',
    arms,
    salt: 'bench',
    startsAt: new Date(Date.now() - 30 * DAY),
  };
  for (const { version } of arms)
    await server.post(`${GATE}/cards`, { action: plan.action, card: { version } });
  await server.post(`${GATE}/experiments`, plan);
  const batch: object[] = [];
  for (const [requested, shown, decided] of traffic({ requests, cardBytes: 64 })) {
    if (shown?.type !== 'shown') continue;
    const card = { ...shown.card, version: assignedVersion(plan, shown.requestId) };
    if (batch.push({ ...requested, action: plan.action }, { ...shown, card }, { ...decided }) > 4000)
      await server.events(batch.splice(0));
  }
  await server.events(batch);
  await server.rolledUp();
}

async function timeResults(server: BenchServer, requests: number): Promise<void> {
  const { arms }: Results = await server.get(`${GATE}/experiments/bench`);
  const counted = arms.reduce((sum, { assigned }) => sum + assigned, 0);
  if (counted !== requests) throw new Error(`The results count ${counted} of ${requests} requests`);
  const browser = await launchBrowser();
  try {
    const page = await openTab(browser, server.url);
    const openPage = async () => {
      await page.goto('/experiments/?gate=gate-0&name=bench', { waitUntil: 'commit' });
      await page.waitForFunction(() => document.querySelector('.answer'));
    };
    report(`An experiment of ${requests.toLocaleString('en')} requests, in ms`, [
      { read: 'results, API', ...(await latency(15, () => server.get(`${GATE}/experiments/bench`))) },
      { read: 'results page, to its verdict', ...(await latency(5, openPage)) },
      { read: 'compare, API', ...(await latency(5, () => server.get('/v1/compare?gate=gate-0&a=v1&b=v2'))) },
      { read: 'card history, API', ...(await latency(5, () => server.get(`${GATE}/cards`))) },
    ]);
  } finally {
    await browser.close();
  }
}

const benchmark: Benchmark = async ({ full }) => {
  compareMethods();
  const requests = full ? 1_000_000 : 10_000;
  await withServer(async (server) => {
    await runExperiment(server, requests);
    await timeResults(server, requests);
  });
};

export default benchmark;
