// Import against batch ingest of the same decisions, then exports of them. All data is simulated.
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FORMAT_NAMES } from '@gatewatch/core/exports/query';
import { below, pick, seededRandom } from '@gatewatch/core/statistics/random';
import { DAY } from '@gatewatch/core/time/calendar';
import { ADMIN_KEY } from '../services/server/test/support/api-client';
import { gatewatch } from '../services/server/test/support/command';
import { type BenchServer, withServer } from './support/bench-server';
import { type Benchmark, memoryOf, millisecondsOf, report } from './support/report';
import { ACTIONS, requestIdOf } from './support/traffic';

const START = Date.parse('2026-01-01T00:00:00Z');
const BATCH = 1000;

function* batches(rows: number) {
  const random = seededRandom(1);
  const decision = (n: number) => {
    const shownAt = START + Math.floor((n / rows) * 90 * DAY);
    return {
      gate: 'bench',
      requestId: requestIdOf(n, { requests: rows }),
      action: pick(random, ACTIONS),
      reviewer: `reviewer-${below(random, 20)}`,
      outcome: random() < 0.06 ? 'reject' : 'approve',
      amount: below(random, 90_000) / 100,
      currency: 'USD',
      shownAt: new Date(shownAt).toISOString(),
      decidedAt: new Date(shownAt + 1000 + below(random, 30_000)).toISOString(),
    };
  };
  for (let first = 0; first < rows; first += BATCH)
    yield Array.from({ length: BATCH }, (_, n) => decision(first + n));
}

function* csvOf(rows: number) {
  yield 'gate,request_id,action,reviewer,outcome,amount,currency,shown_at,decided_at\n';
  for (const batch of batches(rows)) yield batch.map((row) => `${Object.values(row).join(',')}\n`).join('');
}

/** How long `work` takes, and how far the server's memory peaks above where it started. */
async function measure({ pid }: BenchServer, work: () => Promise<unknown>) {
  await writeFile(`/proc/${pid}/clear_refs`, '5');
  const before = memoryOf(pid).now;
  const seconds = (await millisecondsOf(work)) / 1000;
  return { seconds, 'added MB': Math.max(0, memoryOf(pid).peak - before) };
}

async function ingest(server: BenchServer, rows: number): Promise<void> {
  const queue = batches(rows);
  const sender = async () => {
    for (const batch of queue) await server.post('/v1/decisions', batch);
  };
  await Promise.all([sender(), sender()]);
  await server.rolledUp();
}

async function importFile(server: BenchServer, file: string): Promise<void> {
  const { code, stderr } = await gatewatch(['import', file], server.env);
  if (code !== 0) throw new Error(stderr);
}

async function exportTo(server: BenchServer, format: string, file: string): Promise<void> {
  const response = await fetch(
    `${server.url}/v1/exports/requests?from=2026-01-01&to=2026-04-30&format=${format}`,
    {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    },
  );
  if (!response.ok) throw new Error(await response.text());
  await pipeline(response.body as AsyncIterable<Uint8Array>, createWriteStream(file));
}

const benchmark: Benchmark = async ({ full }) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'gatewatch-bench-'));
  const [input, output] = [path.join(folder, 'decisions.csv'), path.join(folder, 'export')];
  const [imports, exports]: Record<string, string | number>[][] = [[], []];
  try {
    for (const rows of full ? [100_000, 1_000_000] : [30_000]) {
      await writeFile(input, csvOf(rows));
      const posted = await withServer((server) => measure(server, () => ingest(server, rows)));
      await withServer(async (server) => {
        const imported = await measure(server, () => importFile(server, input));
        imports.push({
          rows,
          'ingest rows/s': rows / posted.seconds,
          'import rows/s': rows / imported.seconds,
          'import, % of ingest': (100 * posted.seconds) / imported.seconds,
          'ingest adds MB': posted['added MB'],
          'import adds MB': imported['added MB'],
        });
        for (const format of FORMAT_NAMES.toSorted()) {
          const measured = await measure(server, () => exportTo(server, format, output));
          exports.push({ rows, format, ...measured, 'file MB': (await stat(output)).size / 2 ** 20 });
        }
      });
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  report(
    'Importing a CSV by command, against posting the same decisions in batches; both until queryable',
    imports,
  );
  report('Exporting the requests over HTTP', exports);
};

export default benchmark;
