import { MINUTE } from '@gatewatch/core/time/calendar';
import { LedgerReader } from '../src/ledger/ledger-reader';
import { reviewed, secondsAfter } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = 'from=2026-03-01&to=2026-03-31';

async function hiddenGate(gate, reviewerPrivacy) {
  const cards = (reviewer, seconds) =>
    Array.from({ length: 40 }, (_, n) =>
      reviewed(gate, `${seconds}-${n}`, secondsAfter(START, n * 3600), {
        reviewer,
        seconds,
        eligible: ['Zelda', 'Yusuf', 'Xena'],
        card: { version: `v${n % 2}` },
      }),
    );
  await server.events(
    [...cards('Zelda', 1), ...cards('Yusuf', 30)]
      .flat()
      .map((event) => ({ ...event, id: `${event.id} ${event.reviewer}` })),
  );
  await server.call('PATCH', `/v1/gates/${gate}/settings`, { changes: { reviewerPrivacy } });
  await server.rolledUp();
}

async function everythingReadBy(client, gate) {
  const views = [
    'metrics?by=reviewer&',
    'findings?',
    'requests?',
    'exports/requests?format=ndjson&',
    'exports/metrics?format=csv&by=reviewer&',
    'compare?a=v0&b=v1&',
  ];
  const paths = [
    ...views.flatMap((view) => [`${view}${MARCH}`, `${view}${MARCH}&gate=${gate}`]),
    ...[`attention?${MARCH}`, 'requests/1-0', `evidence?${MARCH}`, `reviewer?reviewer=Zelda&${MARCH}`].map(
      (view) => `gates/${gate}/${view}`,
    ),
    'log/entries?start=0&count=1000',
  ];
  const replies = [];
  for (const path of paths) replies.push((await client.send('GET', `/v1/${path}`)).body);
  return JSON.stringify(replies);
}

test('under pseudonyms no read gives a name, a pseudonym works as a filter, and unmasking is logged and ends', async () => {
  await hiddenGate('veiled', 'pseudonyms');
  const lead = await server.as('lead', { name: 'lena' });
  expect(await everythingReadBy(lead, 'veiled')).not.toMatch(/Zelda|Yusuf|Xena/);
  expect((await lead.get(`/v1/metrics?reviewer=Zelda&${MARCH}`)).rows[0].decisions).toBe(0);
  expect(
    (await lead.send('PATCH', '/v1/gates/veiled/settings', { changes: { reviewerPrivacy: null } })).status,
  ).toBe(403);

  const [{ reviewer }] = (await lead.get(`/v1/findings?gate=veiled&${MARCH}`)).findings;
  expect(reviewer).toMatch(/^Reviewer \w{6}$/);
  const page = `/v1/gates/veiled/reviewer?${MARCH}&${new URLSearchParams({ reviewer })}`;
  expect(await lead.get(page)).toMatchObject({
    reviewer,
    metrics: { decisions: 40 },
    standing: { state: 'problem' },
  });

  await lead.post('/v1/gates/veiled/unmasking', { reason: 'To offer help' });
  expect((await lead.get(page)).reviewer).toBe('Zelda');
  expect(await server.app.get(LedgerReader).operations(['names_unmasked'], 'veiled')).toMatchObject([
    { body: { actor: 'lena', detail: { reason: 'To offer help' } } },
  ]);
  expect((await server.get(page)).reviewer).toBe(reviewer);
  server.clock.advance(16 * MINUTE);
  expect((await lead.get(page)).reviewer).toBe(reviewer);
});

test('under totals a lead sees no person at all, an auditor can unmask, and a reviewer still sees their own record', async () => {
  await hiddenGate('totals', 'totals');
  const [lead, auditor, zelda] = [
    await server.as('lead', { gates: ['totals'] }),
    await server.as('auditor'),
    await server.as('reviewer', { name: 'Zelda' }),
  ];
  expect(await everythingReadBy(lead, 'totals')).not.toMatch(/Zelda|Yusuf|Xena|Reviewer \w{6}"/);
  expect((await lead.get(`/v1/metrics?gate=totals&${MARCH}`)).rows[0].decisions).toBe(80);
  expect((await lead.send('POST', '/v1/gates/totals/unmasking', { reason: 'Curious' })).status).toBe(403);

  await auditor.post('/v1/gates/totals/unmasking', { reason: 'Audit' });
  expect((await auditor.get('/v1/gates/totals/requests/1-0')).reviews[0].reviewer).toBe('Zelda');
  const own = await zelda.get(`/v1/gates/totals/me?${MARCH}`);
  expect(own).toMatchObject({ reviewer: 'Zelda', metrics: { decisions: 40 } });
  expect(own.comparisons.map(({ others }) => others.decisions)).toEqual([0, 0]);
});
