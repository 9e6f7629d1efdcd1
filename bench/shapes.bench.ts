// Every main read and page, on shapes of data that nothing was tuned to.
import { addDays, utcDate } from '@gatewatch/core/time/calendar';
import { launchBrowser, openTab } from '../web/test/support/browser';
import { type BenchServer, load, withServer } from './support/bench-server';
import { type Benchmark, latency, memoryOf, millisecondsOf, report } from './support/report';
import { invoiceOf, requestIdOf, type Shape } from './support/traffic';

const GATE = '/v1/gates/gate-0';
const YEAR = `from=${addDays(utcDate(Date.now()), -366)}`;

const readsOf = (shape: Shape): Record<string, string> => ({
  gates: '/v1/gates',
  'findings, all gates': '/v1/findings',
  'metrics by reviewer': `/v1/metrics?by=reviewer&${YEAR}`,
  'metrics by day': `/v1/metrics?gate=gate-0&by=day&${YEAR}`,
  reviewer: `${GATE}/reviewer?reviewer=reviewer-1`,
  attention: `${GATE}/attention`,
  actions: `${GATE}/actions`,
  lessons: `${GATE}/lessons`,
  'second review': `${GATE}/second-review`,
  cards: `${GATE}/cards`,
  compare: '/v1/compare?gate=gate-0&a=v1&b=v2',
  'request list': '/v1/requests?gate=gate-0',
  'by business id': `/v1/requests?ref=${invoiceOf(0)}`,
  exceptions: '/v1/exceptions',
  record: `${GATE}/requests/${requestIdOf(0, shape)}`,
  Prometheus: '/metrics',
});

const PAGES = [
  '',
  'overview/',
  'reviewers/',
  'attention/',
  'actions/',
  'requests/',
  'canaries/',
  'cards/',
  'audit/',
];

async function timePages(
  server: BenchServer,
  note: (page: string, milliseconds: number) => void,
): Promise<void> {
  const browser = await launchBrowser();
  try {
    const tab = await openTab(browser, server.url);
    for (const page of PAGES)
      note(`page /${page}`, (await latency(3, () => tab.visit(`/${page}?gate=gate-0`))).p50);
  } finally {
    await browser.close();
  }
}

async function lengthenFirstRequest(server: BenchServer, shape: Shape): Promise<void> {
  const of = (n: number) => ({
    id: `long-${n}`,
    gate: 'gate-0',
    requestId: requestIdOf(0, shape),
    at: new Date().toISOString(),
    reviewer: `reviewer-${n % 100}`,
  });
  await server.events(
    Array.from({ length: 1000 }, (_, n) =>
      n % 2
        ? { ...of(n), type: 'decided', outcome: 'approve' }
        : { ...of(n), type: 'shown', card: { version: 'v1', content: 'Refund' } },
    ),
  );
  await server.rolledUp();
}

const benchmark: Benchmark = async ({ full }) => {
  const requests = full ? 100_000 : 10_000;
  const shapes: Record<string, Shape> = {
    '1,000, one with 1,000 events': { requests: 1000 },
    [`${requests / 1000}k, 2,000 reviewers`]: { requests, reviewers: 2000 },
    [`${requests / 1000}k, 200 gates, a year in random order`]: {
      requests,
      gates: 200,
      days: 365,
      shuffled: true,
    },
    [`${requests / 100}k in four weeks`]: { requests: requests * 10, days: 27 },
    [`${requests / 100} of 100 KB cards`]: { requests: requests / 100, cardBytes: 100_000 },
  };
  const rows = new Map<string, Record<string, string | number>>();
  for (const [name, shape] of Object.entries(shapes)) {
    const note = (read: string, value: number) =>
      rows.set(read, { ...(rows.get(read) ?? { read }), [name]: value });
    await withServer(async (server) => {
      note(
        'events a second, to queryable',
        (4000 * shape.requests) / (await millisecondsOf(() => load(server, shape))),
      );
      if (name.includes('one with')) await lengthenFirstRequest(server, shape);
      for (const [read, path] of Object.entries(readsOf(shape)))
        note(read, (await latency(3, () => server.get(path))).p50);
      await timePages(server, note);
      note('peak MB', memoryOf(server.pid).peak);
    });
  }
  report('Median ms over HTTP or in a browser, embedded, by number and shape of requests', [
    ...rows.values(),
  ]);
};

export default benchmark;
