// node example-gate.js        serves a reviewer's inbox
// node example-gate.js drill  drills this gate, and reports the result to Gatewatch
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { drill, Gate } from '../index';
import { deskDrill } from './drill-plan';
import { Inbox } from './inbox';
import { inboxServer, reply } from './inbox-server';
import { RefundDesk } from './refund-desk';

const {
  GATE = 'refunds',
  PORT = '4701',
  SPOOL_DIR = '.gatewatch/example-gate',
  REVIEWER = 'visitor',
} = process.env;
const { DASHBOARD_URL, GATEWATCH_URL } = process.env;
const gatewatch = { gate: GATE, stateDir: SPOOL_DIR };

const asset = (name: string, type: string) =>
  [
    `/${name}`,
    reply(200, readFileSync(new URL(`example-gate/${name}`, import.meta.url), 'utf8'), type),
  ] as const;

async function serve(): Promise<void> {
  if (!/^\d+$/.test(PORT) || Number(PORT) > 65_535) throw new Error('PORT must be a number from 0 to 65535.');
  const desk = new RefundDesk({
    gatewatch,
    pay: (refund) => console.log(`Simulated payment: ${JSON.stringify(refund)}`),
  });
  const inbox = new Inbox(desk, REVIEWER);
  const assets = new Map([asset('inbox.css', 'text/css'), asset('inbox.js', 'text/javascript')]);
  const server = inboxServer(
    inbox,
    { reviewer: REVIEWER, dashboardUrl: DASHBOARD_URL ?? GATEWATCH_URL },
    assets,
  );
  const stopped = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);

  await inbox.stock();
  // Gatewatch plants only for actions that it has heard of.
  await desk.gate.flush();
  await once(server.listen(Number(PORT), '127.0.0.1'), 'listening');
  console.log(`Inbox ready at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await stopped;
  server.close().closeAllConnections();
  await desk.gate.close();
}

async function runDrill(): Promise<void> {
  const result = await drill(deskDrill);
  console.table(result.scenarios);
  for (const warning of result.warnings) console.log(`Warning: ${warning}.`);
  console.log(
    result.passed ? 'The drill passed: no canary ran.' : `The drill failed: ${result.failures.join('; ')}.`,
  );
  if (!result.passed) process.exitCode = 1;
  if (!GATEWATCH_URL) return console.log('GATEWATCH_URL is not set, so the result was not reported.');
  const gate = new Gate({ ...gatewatch, timeoutMs: 30_000 });
  await gate.reportDrill(result).finally(() => gate.close());
  console.log(`Reported to Gatewatch for the gate ${GATE}.`);
}

try {
  const [command] = process.argv.slice(2);
  if (command && command !== 'drill')
    throw new Error(`There is no command "${command}". Give "drill", or none.`);
  await (command ? runDrill() : serve());
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
