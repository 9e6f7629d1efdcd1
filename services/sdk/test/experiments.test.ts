import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { assignedVersion, followExperiments } from '../src/experiments';

const plan = {
  name: 'precedent',
  action: 'refund',
  arms: [
    { version: 'v1', weight: 3 },
    { version: 'v2', weight: 1 },
  ],
  salt: 'pepper',
  startsAt: '2026-03-01T00:00:00Z',
  endsAt: '2026-04-01T00:00:00Z',
};
const ids = Array.from({ length: 20_000 }, (_, n) => `req-${n}`);
const shareOf = (chosen) => ids.filter(chosen).length / ids.length;

test('counted ids are split by weight, and another salt splits them afresh', () => {
  const inSecond = (salt) => (id) => assignedVersion({ ...plan, salt }, id) === 'v2';
  expect(shareOf(inSecond('pepper'))).toBeCloseTo(1 / 4, 1.7);
  expect(shareOf((id) => inSecond('pepper')(id) && inSecond('peppes')(id))).toBeCloseTo(1 / 16, 2);
});

test('a gate assigns without a call, and keeps its plans while Gatewatch fails', async () => {
  const calls: string[] = [];
  let failing = true;
  const server = createServer((request, response) => {
    calls.push(`${request.url} ${request.headers.authorization}`);
    response.writeHead(failing ? 503 : 200, { connection: 'close' });
    response.end(JSON.stringify(failing ? { detail: 'Starting.' } : { plans: [plan] }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const errors: string[] = [];
  const experiments = await followExperiments({
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    key: 'secret',
    gate: 'eu/refunds',
    onError: (error) => errors.push(error.message),
  });
  const request = { action: 'refund', requestId: 'req-1', at: '2026-03-10T09:00:00Z' };
  expect(experiments.versionFor(request)).toBeUndefined();
  expect(errors).toEqual(['Gatewatch gave no experiment plans (503). Starting.']);

  failing = false;
  await experiments.refresh();
  await once(server.close(), 'close');
  await experiments.refresh();
  experiments.close();

  expect(errors).toHaveLength(2);
  expect(experiments.versionFor(request)).toBe(assignedVersion(plan, 'req-1'));
  expect(experiments.versionFor({ ...request, action: 'credit' })).toBeUndefined();
  expect(experiments.versionFor({ ...request, at: plan.endsAt })).toBeUndefined();
  expect(calls).toEqual(Array(2).fill('/v1/gates/eu%2Frefunds/experiment-plans Bearer secret'));
});
