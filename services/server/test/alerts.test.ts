import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { DAY, HOUR, MINUTE } from '@gatewatch/core/time/calendar';
import { Webhook } from 'standardwebhooks';
import { CheckpointJob } from '../src/alerts/checkpoint.job';
import { Courier } from '../src/alerts/courier';
import { PlantingJob } from '../src/canaries/planting.job';
import { FindingsJob } from '../src/findings/findings.job';
import { FindingsTracker } from '../src/findings/findings-tracker';
import { Postgres } from '../src/stores/postgres';
import { answer, armGate, realRefund } from './support/canaries';
import { reviewed, secondsAfter, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const received: { url; headers; body }[] = [];
let failing = false;

const receiver = createServer(async (request, response) => {
  received.push({ url: request.url, headers: request.headers, body: await text(request) });
  response.writeHead(request.url === '/moved' ? 307 : failing ? 500 : 204, { location: '/followed' }).end();
});
beforeAll(() => once(receiver.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void receiver.close());
beforeEach(() => server.clock.set('2026-03-11T12:00:00Z'));

const now = () => server.clock.date().toISOString();
const sentTo = (path) => received.filter(({ url }) => url === path);
const destination = (path, more) =>
  server.post('/v1/alerts/destinations', {
    name: path,
    format: 'webhook',
    url: `http://127.0.0.1:${receiver.address().port}${path}`,
    ...more,
  });
const deliver = () =>
  server.app.get(Postgres).exclusively('delivery', () => server.app.get(Courier).deliverDue());

async function track(gate) {
  await server.rolledUp();
  await server.app.get(FindingsTracker).track(gate);
  await deliver();
}
const hasty = (gate, from, to, more = {}) =>
  Array.from({ length: to - from }, (_, n) =>
    reviewed(gate, `r${from + n}`, secondsAfter(now(), -900 * (from + n + 1)), {
      reviewer: 'Zelda',
      seconds: 1,
      ...more,
    }),
  ).flat();

test('a finding alerts when it opens and when it worsens, signed, naming nobody, and never twice; then it clears', async () => {
  const { secret } = await destination('/life', {
    gates: ['life'],
    types: ['finding.opened', 'finding.worsened'],
  });
  await server.events(hasty('life', 0, 10));
  await track('life');
  await track('life');
  const [{ id }] = (await server.get('/v1/findings', { gate: 'life' })).findings;
  await server.post(`/v1/gates/life/findings/${id}/acknowledgement`, { note: 'Talking to them' });
  expect((await server.get('/v1/findings', { gate: 'life' })).findings).toMatchObject([
    { openedAt: now(), acknowledged: { by: 'admin', note: 'Talking to them' } },
  ]);

  await server.events(hasty('life', 10, 35));
  await track('life');
  await track('life');
  const alerts = sentTo('/life').map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(alerts).toMatchObject([
    { type: 'finding.opened', data: { id, level: 'watch', link: `${server.url}/overview/?gate=life` } },
    { type: 'finding.worsened', data: { id, level: 'problem' } },
  ]);
  expect(JSON.stringify(alerts)).not.toContain('Zelda');
  expect((await server.get('/v1/findings', { gate: 'life' })).findings[0].acknowledged).toBeNull();

  server.clock.advance(40 * DAY);
  await track('life');
  expect((await server.get('/v1/gates/life/findings')).findings).toMatchObject([{ id, clearedAt: now() }]);
});

test('a failed delivery is retried under one id, and a redirect is not followed', async () => {
  const [flaky, moved] = [
    await destination('/flaky', { gates: ['none'] }),
    await destination('/moved', { gates: ['none'] }),
  ];
  failing = true;
  for (const { id } of [flaky, moved]) await server.post(`/v1/alerts/destinations/${id}/test`);
  await deliver();
  await deliver();
  failing = false;
  server.clock.advance(MINUTE);
  await deliver();

  const [first, second, ...more] = sentTo('/flaky').map(({ headers }) => headers['webhook-id']);
  expect([second, more, sentTo('/followed')]).toEqual([first, [], []]);
  const { deliveries } = await server.get('/v1/alerts/deliveries');
  expect(deliveries.find(({ destination: name }) => name === '/flaky')).toMatchObject({
    status: 'delivered',
    attempts: 2,
  });
  expect(deliveries.find(({ destination: name }) => name === '/moved')).toMatchObject({
    status: 'pending',
    lastError: expect.stringContaining('not followed'),
  });
  expect(JSON.stringify(await server.get('/v1/alerts/destinations'))).not.toMatch(/whsec_|http:/);
});

test("Slack gets one digest a week, and a gate's name stays text", async () => {
  const gate = '<!channel>';
  await destination('/slack', { format: 'slack', gates: [gate], types: ['digest.weekly'] });
  await server.events(reviewed(gate, 'r1', '2026-03-04T09:00:00Z'));
  await server.rolledUp();
  for (const pause of [0, 2 * HOUR, 7 * DAY]) {
    server.clock.advance(pause);
    await server.app.get(FindingsJob).judge();
    await deliver();
  }
  const messages = sentTo('/slack').map(({ body }) => JSON.parse(body).text);
  expect(messages).toEqual([
    expect.stringMatching(/^&lt;!channel&gt;: [^]*Last week: 1 decision, 100% approved/),
    expect.stringContaining('0 decisions'),
  ]);
});

test('the tripwire and the hourly checkpoint are delivered', async () => {
  await destination('/outside', { gates: ['wired'], types: ['canary.executed', 'log.checkpoint'] });
  const path = await armGate(server, 'wired', server.clock.now());
  await server.post(`${path}/plant`);
  const [{ requestId }] = (await server.post(`${path}/claim`)).canaries;
  await server.events(story('wired', requestId, now(), ['executed', 1]));
  await server.rolledUp();
  await server.app.get(CheckpointJob).send();
  await server.app.get(CheckpointJob).send();
  await deliver();
  const alerts = sentTo('/outside')
    .map(({ body }) => JSON.parse(body))
    .sort((a, b) => a.type.localeCompare(b.type));
  expect(alerts).toMatchObject([
    { type: 'canary.executed', data: { requestId } },
    { type: 'log.checkpoint', data: { checkpoint: expect.stringContaining('— ') } },
  ]);
});

test('after a miss that person gets more canaries, and the headline rate is weighted by real traffic', async () => {
  const path = await armGate(server, 'doubt', server.clock.now());
  await server.call('PATCH', '/v1/gates/doubt/settings', {
    changes: { canaryShare: 0.000001, followUpShare: 0.3 },
  });
  const take = async (reviewer, outcome) => {
    const { canaries } = await server.post(`${path}/claim`, { reviewer });
    for (const canary of canaries) await server.events(answer('doubt', now(), canary, reviewer, outcome));
    return canaries.length;
  };
  for (const [reviewer, outcome] of [
    ['ana', 'reject'],
    ['ben', 'approve'],
  ]) {
    await server.post(`${path}/plant`, { reviewer });
    await take(reviewer, outcome);
  }
  await track('doubt');

  await server.events(
    Array.from({ length: 40 }, (_, n) => realRefund('doubt', now(), n, { reviewer: 'ben' })).flat(),
  );
  server.clock.advance(2 * MINUTE);
  await server.app.get(PlantingJob).plant();
  server.clock.advance(11 * MINUTE);
  expect([await take('ana', 'reject'), await take('ben', 'approve')]).toEqual([0, 1]);

  // Each made 40 real decisions: ana caught 1 of 1 and ben 0 of 2, so one half and not one third.
  const { gates } = await server.read('/v1/findings', { gate: 'doubt' });
  expect(gates[0].catchRate).toMatchObject({ count: 1, of: 3, weighted: true, value: 0.5 });
});
