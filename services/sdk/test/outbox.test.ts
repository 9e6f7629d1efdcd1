import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { approval, refund, useGates } from './support/gates';

const world = useGates();
const spoolDir = () =>
  path.join(
    world.stateDir,
    readdirSync(world.stateDir).find((name) => name.startsWith('spool')),
  );

/** Runs `work` with the address of a server that answers as `handler` does. */
async function withServer(handler, work) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await work(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.close().closeAllConnections();
  }
}

/** Runs a script on the built SDK, in a process of its own. */
function script(code) {
  const options = { gate: 'refunds', url: world.url, key: 'k', stateDir: world.stateDir };
  const opening = `const gate = new (require('../dist/index.cjs').Gate)(${JSON.stringify(options)});`;
  return once(spawn(process.execPath, ['-e', opening + code], { cwd: __dirname, stdio: 'ignore' }), 'close');
}

test('events are sent unasked, and again after an outage', async () => {
  const gate = world.open();
  world.standIn.down = true;
  gate.tally('lookup', 3);
  while (world.errors.length === 0) await sleep(20);
  expect(world.errors[0].code).toBe('unavailable');
  world.standIn.down = false;
  while (world.standIn.events.size === 0) await sleep(20);
  expect([...world.standIn.events.values()]).toMatchObject([{ type: 'tallied', gate: 'refunds', count: 3 }]);
});

test('a Gatewatch that never answers holds up no decision', async () => {
  await withServer(
    () => {},
    async (url) => {
      const gate = world.open({ url, timeoutMs: 50 });
      const request = await gate.request(refund());
      expect(await gate.claim()).toEqual([]);
      expect(await gate.flush()).toBe(false);
      await gate.decide(request.requestId, approval());
      expect(await gate.execute(request, () => 'paid')).toEqual({ ran: true, result: 'paid' });
      expect(await gate.feedback(request.requestId, 'ana')).toBeNull();
      await expect(gate.dispute(request.requestId, { reviewer: 'ana', text: 'no' })).rejects.toThrow(
        'No answer',
      );
      expect(await gate.close()).toBe(false);
    },
  );
  await world.open().flush();
  expect(world.standIn.events.size).toBe(3);
});

test.each([200, 302, 400, 401, 404, 503])('a %d that is not a receipt loses no event', async (status) => {
  await withServer(
    (_, response) => response.writeHead(status).end('{}'),
    async (url) => {
      const gate = world.open({ url });
      gate.tally('lookup', 1);
      expect(await gate.close()).toBe(false);
    },
  );
  await world.open().flush();
  expect(world.standIn.events.size).toBe(1);
});

test('what a killed process reported is sent by the next, past a torn line', async () => {
  await script(
    `for (let n = 0; n < 2500; n++) gate.tally('lookup', n); process.kill(process.pid, 'SIGKILL');`,
  );
  appendFileSync(path.join(spoolDir(), readdirSync(spoolDir())[0]), '{"id":"to');
  expect(await world.open().flush()).toBe(true);
  expect(world.standIn.events.size).toBe(2500);
  expect(readdirSync(spoolDir())).toEqual([]);
});

test('processes that share a folder lose no event, and spend a permit once between them', async () => {
  const gate = world.open();
  for (let n = 0; n < 200; n++) await gate.request({ requestId: `r${n}`, action: 'pay', route: 'auto' });
  const worker = `(async () => {
    for (let n = 0; n < 200; n++) {
      await gate.execute({ requestId: 'r' + n, action: 'pay' }, () => gate.tally('ran', n));
      for (let i = 0; i < 10; i++) gate.tally('lookup', n);
    }
  })()`;
  let working = true;
  const workers = Promise.all([script(worker), script(worker)]).then(() => (working = false));
  while (working) await gate.flush().then(() => sleep(2));
  await workers;
  const count = (action) =>
    [...world.standIn.events.values()].filter((event) => event.action === action).length;
  expect([count('ran'), count('lookup')]).toEqual([200, 4000]);
});

test('a script ends by itself while Gatewatch is down', async () => {
  world.standIn.down = true;
  expect(await script(`gate.tally('lookup', 1)`)).toEqual([0, null]);
  expect(readdirSync(spoolDir())).toHaveLength(1);
});

test('a closed gate does not wait for a Gatewatch that hangs', async () => {
  await withServer(
    () => {},
    async (url) => {
      const gate = world.open({ url, timeoutMs: 50 });
      gate.tally('lookup', 1);
      await gate.close();
      while (world.errors.length === 0) await sleep(5);
      expect(world.errors[0].message).toContain('the gate was closed');
    },
  );
});

test('events are held in memory while the spool cannot be written', async () => {
  const gate = world.open();
  const folder = spoolDir();
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  gate.tally('lookup', 1);
  gate.tally('lookup', 2);
  expect(world.errors).toMatchObject([{ code: 'spool_failed' }]);
  await gate.flush();
  expect(world.standIn.events.size).toBe(2);
});
