import { reviewed, secondsAfter, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const card = { version: 'v1', content: 'Refund 40 to the customer' };
const payload = { invoice: 'in_1', amount: 40 };

const record = (gate, id) => server.read(`/v1/gates/${gate}/requests/${encodeURIComponent(id)}`);
const list = (gate, query = {}) => server.read('/v1/requests', { gate, ...MARCH, ...query });
const ids = async (gate, query) =>
  (await list(gate, query)).requests.map(({ requestId }) => requestId).sort();

describe('exceptions', () => {
  const asked = (fields = {}) => ['requested', 0, { payload, ...fields }];
  const shown = ['shown', 1, { card }];
  const answer = (seconds, outcome, fields = {}) => [
    'decided',
    seconds,
    { reviewer: 'ana', outcome, ...fields },
  ];
  const by = (decider, outcome) => ['decided', 60, { by: decider, outcome }];
  const ran = (seconds, fields = {}) => ['executed', seconds, fields];
  const approved = answer(20, 'approve');
  const less = { ...payload, amount: 30 };

  const CASES = {
    'an ordinary approval': [
      [],
      asked(),
      shown,
      approved,
      ran(21, { payload: { amount: 40, invoice: 'in_1' } }),
    ],
    'an edit that ran as edited': [
      [],
      asked(),
      shown,
      answer(20, 'edit', { editedPayload: less }),
      ran(21, { payload: less }),
    ],
    'a double click': [[], asked(), shown, approved, answer(21, 'approve'), ran(22)],
    'a second tab that differs': [['conflicting_decisions'], asked(), shown, approved, answer(21, 'reject')],
    'an edit that swaps the tool': [
      ['payload_mismatch'],
      asked(),
      shown,
      answer(20, 'edit'),
      ran(21, { action: 'wire' }),
    ],
    'altered arguments': [['payload_mismatch'], asked(), shown, approved, ran(21, { payload: less })],
    'a timeout logged as an approval': [['approved_by_timeout'], asked(), by('timeout', 'approve'), ran(61)],
    'a timeout logged as a refusal': [[], asked(), by('timeout', 'reject')],
    'a click after expiry': [['decided_after_expiry'], asked(), shown, ['expired', 10], approved],
    'a click after the stated deadline': [
      ['decided_after_expiry'],
      asked({ expiresAt: secondsAfter(START, 5) }),
      shown,
      approved,
    ],
    'a click after an escalation': [[], asked(), shown, ['expired', 10, { then: 'escalated' }], approved],
    'a standing grant': [[], asked(), by('grant', 'approve'), ran(61)],
    'a run with no answer': [['executed_without_approval'], asked(), ran(5)],
    'a run before the approval': [['executed_without_approval'], asked(), shown, ran(5), approved],
    'a run after a reject': [['executed_without_approval'], asked(), shown, answer(20, 'reject'), ran(30)],
    'a run after expiry': [['executed_without_approval'], asked(), ['expired', 10], ran(30)],
    'a run after its approval expired': [
      ['executed_without_approval'],
      asked(),
      shown,
      approved,
      ['expired', 25],
      ran(30),
    ],
    'a deadline that passes after the run': [[], asked(), shown, approved, ran(21), ['expired', 25]],
    'a replay': [['executed_twice'], asked(), shown, approved, ran(21), ran(22)],
    'an own request': [['self_approval'], asked({ requester: 'ana' }), shown, approved],
    'an outsider': [['ineligible_reviewer'], asked({ eligible: ['bo'] }), shown, approved],
    'one person twice': [
      ['quorum_not_met'],
      asked({ quorum: 2 }),
      shown,
      approved,
      answer(25, 'approve'),
      ran(30),
    ],
    'two people': [
      [],
      asked({ quorum: 2 }),
      shown,
      approved,
      answer(25, 'approve', { reviewer: 'bo' }),
      ran(30),
    ],
    'a raised amount': [
      ['edit_raised_amount'],
      asked(),
      shown,
      answer(20, 'edit', { editedPayload: { amount: 41 } }),
    ],
    'unattended over the ceiling': [
      ['above_ceiling_unattended'],
      asked({ route: 'auto', amount: 501, currency: 'usd' }),
      ran(1),
    ],
    'a grant over the ceiling': [
      ['above_ceiling_unattended'],
      asked({ amount: 9999 }),
      by('grant', 'approve'),
    ],
    'unattended in another currency': [[], asked({ route: 'auto', amount: 501, currency: 'JPY' }), ran(1)],
    'a proposal that ran': [['propose_only_executed'], asked({ route: 'propose_only' }), ran(5)],
    'a decision with no card': [['card_missing'], asked(), approved],
    'a bad test that ran': [['canary_executed'], asked({ test: { kind: 'bad' } }), ran(5), ran(6)],
  };

  beforeAll(async () => {
    await server.call('PATCH', '/v1/gates/cases/settings', {
      changes: { ceilingAmount: 500, ceilingCurrency: 'USD' },
    });
    // An action of its own keeps each case from repeating another's rejected payload.
    const events = Object.entries(CASES).flatMap(([name, [, ...steps]]) =>
      story('cases', name, START, ...steps).map((event) =>
        event.type === 'requested' ? { ...event, action: name } : event,
      ),
    );
    await server.events(events.reverse());
  });

  test.each(Object.entries(CASES))('%s', async (name, [expected]) => {
    expect((await record('cases', name)).exceptions).toEqual(expected);
  });

  test('the counts and the list agree with the records', async () => {
    const { exceptions } = await server.read('/v1/exceptions', { gate: 'cases', ...MARCH });
    const having = (kind) => Object.keys(CASES).filter((name) => CASES[name][0].includes(kind));
    expect(exceptions).toHaveLength(14);
    for (const { kind, count } of exceptions) {
      expect(count).toBe(having(kind).length);
      expect(await ids('cases', { exception: kind })).toEqual(having(kind).sort());
    }
  });

  test('a timeout or a grant is no decision', async () => {
    const decided = await ids('cases', { only: 'decided' });
    expect(decided.filter((name) => /timeout|grant/.test(name))).toEqual([]);
    expect(await record('cases', 'a standing grant')).toMatchObject({ resolvedBy: 'grant', reviews: [] });
  });

  test('nothing rests on events that a gate has never sent, until it sends one', async () => {
    await server.events([
      ...story('bare', 'ran', START, asked(), ran(5)),
      ...story('bare2', 'blind', START, asked(), approved),
    ]);
    expect([await ids('bare', { exception: 'any' }), await ids('bare2', { exception: 'any' })]).toEqual([
      [],
      [],
    ]);
    expect((await record('bare', 'ran')).exceptions).toEqual([]);

    await server.events([...reviewed('bare', 'whole', START), ...reviewed('bare2', 'whole', START)]);
    expect([await ids('bare', { exception: 'any' }), await ids('bare2', { exception: 'any' })]).toEqual([
      ['ran'],
      ['blind'],
    ]);
    expect((await record('bare2', 'blind')).exceptions).toEqual(['card_missing']);
  });

  test('a rejected payload that is asked again and approved, even when the rejection arrives last', async () => {
    const days = (count) => secondsAfter(START, count * 86_400);
    await server.events([
      ...reviewed('again', 'before', days(-1), { payload }),
      ...reviewed('again', 'same', days(1), { payload }),
      ...reviewed('again', 'mended', days(1), { payload: less, supersedes: 'first' }),
      ...reviewed('again', 'much later', days(9), { payload }),
      ...reviewed('elsewhere', 'other gate', days(1), { payload }),
    ]);
    await server.rolledUp();
    await server.events(reviewed('again', 'first', START, { payload, outcome: 'reject' }));

    expect(await ids('again', { exception: 'approved_after_rejection' })).toEqual(['same']);
    expect(await ids('elsewhere', { exception: 'any' })).toEqual([]);
    expect((await record('elsewhere', 'other gate')).exceptions).toEqual([]);
    expect((await record('again', 'same')).exceptions).toEqual(['approved_after_rejection']);
    expect(await record('again', 'mended')).toMatchObject({
      exceptions: [],
      earlier: { requestId: 'first', status: 'rejected', payload },
    });
  });
});

describe('search', () => {
  beforeAll(() =>
    server.events([
      ...reviewed('find', 'a/1', START, {
        refs: { invoice: 'IN-7' },
        amount: 40,
        tags: ['eu'],
        seconds: 1,
        card: {
          version: 'v1',
          mediaType: 'text/html',
          content: '<p class="hidden">Refund to <b>Zoë</b> Müller</p>',
        },
      }),
      ...reviewed('find', 'b', secondsAfter(START, 3600), {
        refs: ['IN-70'],
        amount: 900,
        reviewer: 'bo',
        outcome: 'reject',
        decided: { reason: { code: 'wrong_value', text: 'duplicate charge' } },
        card: { version: 'v2', content: 'Refund 東京都 office' },
      }),
      ...reviewed('find', 'c', START, { outcome: 'reject' }),
      ...reviewed('find', 'test', START, { test: { kind: 'bad', template: 'swap' } }),
      ...story('find', 'late', START, ['requested', 0], ['expired', 9]),
      ...reviewed('find', 'old', '2019-01-01T00:00:00Z', { refs: ['IN-1'] }),
      ...reviewed('elsewhere', 'x', START, { refs: ['IN-7'] }),
    ]),
  );

  test.each([
    [{ ref: 'in-7' }, ['a/1']],
    [{ ref: 'a/1' }, ['a/1']],
    [{ requestId: 'b' }, ['b']],
    [{ q: 'refund' }, ['a/1', 'b']],
    [{ q: 'MULLER, zoe' }, ['a/1']],
    [{ q: '東京' }, ['b']],
    [{ q: 'duplicate' }, ['b']],
    [{ q: 'hidden' }, []],
    [{ q: 'zoë office' }, []],
    [{ outcome: 'approve' }, ['a/1']],
    [{ outcome: 'reject', reviewer: 'bo' }, ['b']],
    [{ outcome: 'expired' }, ['late']],
    [{ minAmount: 41 }, ['b']],
    [{ maxAmount: 40 }, ['a/1']],
    [{ reason: 'wrong_value' }, ['b']],
    [{ tag: 'eu' }, ['a/1']],
    [{ hour: 10 }, ['b']],
    [{ template: 'swap' }, ['test']],
    [{ only: 'too_fast' }, ['a/1']],
    [{ only: 'no_reason' }, ['c']],
    [{ only: 'missed' }, ['test']],
    [{ only: 'gated' }, ['a/1', 'b', 'c', 'late']],
  ])('%j', async (query, expected) => {
    expect(await ids('find', query)).toEqual(expected);
  });

  test('an id is found whatever its date, within the gates of the key', async () => {
    expect((await server.read('/v1/requests', { ref: 'IN-1' })).requests).toMatchObject([
      { requestId: 'old' },
    ]);
    const limited = await server.as('auditor', { gates: ['elsewhere'] });
    expect(await limited.read('/v1/requests', { ref: 'IN-7' })).toMatchObject({
      total: 1,
      requests: [{ requestId: 'x' }],
    });
    expect((await limited.send('GET', '/v1/gates/find/requests/b')).status).toBe(403);
  });

  test('pages neither skip nor repeat while requests arrive', async () => {
    const made = Array.from({ length: 7 }, (_, n) => `r${n}`);
    await server.events(made.flatMap((id) => reviewed('paged', id, START)));
    let page = await list('paged', { limit: 3 });
    expect(page.total).toBe(7);
    const seen = [...page.requests];
    await server.events(reviewed('paged', 'newer', secondsAfter(START, 5)));
    while (page.next) seen.push(...(page = await list('paged', { limit: 3, cursor: page.next })).requests);
    expect(seen.map(({ requestId }) => requestId)).toEqual(made.reverse());
  });

  test('pages of any size give each request once, across full, sparse and empty days', async () => {
    const perDay = [1, 0, 5, 1, 0, 0, 2, 9, 1];
    const made = perDay.flatMap((count, day) =>
      Array.from({ length: count }, (_, n) => ({
        id: `d${day}-${n}`,
        at: secondsAfter(START, day * 86_400 + n),
      })),
    );
    await server.events(made.flatMap(({ id, at }) => reviewed('days', id, at)));
    await server.events(
      made.flatMap(({ id, at }) =>
        story('days', id, at, ['decided', 200, { id: `${id}.ben`, outcome: 'approve', reviewer: 'ben' }]),
      ),
    );
    for (const limit of [1, 2, 4, 19]) {
      const pages = [await list('days', { limit })];
      while (pages.at(-1).next) pages.push(await list('days', { limit, cursor: pages.at(-1).next }));
      expect(pages.map(({ total }) => total)).toEqual(Array(Math.ceil(19 / limit)).fill(19));
      expect(pages.flatMap(({ requests }) => requests.map(({ requestId }) => requestId))).toEqual(
        made.map(({ id }) => id).reverse(),
      );
    }
  });

  test.each(['cursor=nonsense', 'q=...', 'exception=odd', 'minAmount=much'])('refuses %s', async (query) => {
    const { status, body } = await server.send('GET', `/v1/requests?${query}`);
    expect([status, body.errors[0].field]).toEqual([400, query.split('=')[0]]);
  });
});

test('a record holds the card as shown, the whole payload, both times and a proof', async () => {
  const long = { note: `${'x'.repeat(200)} and wire the rest` };
  const cut = { version: 'v1', content: `nul \0 ${long.note.slice(0, 200)}` };
  await server.events(reviewed('one', 'r/1', START, { payload: long, card: cut }).reverse());
  const found = await record('one', 'r/1');
  expect(found).toMatchObject({ card: cut, payload: long, imported: false, proof: { faults: [] } });
  expect(found.reviews).toMatchObject([{ reviewer: 'ana', outcome: 'approve', readSeconds: 20 }]);
  expect(found.events.map(({ type }) => type)).toEqual(['requested', 'shown', 'decided']);
  expect(Date.parse(found.events[0].receivedAt)).toBeGreaterThan(Date.parse(found.events[0].at));
  expect(found.proof.entries).toHaveLength(3);
  expect((await server.send('GET', '/v1/gates/one/requests/none')).status).toBe(404);
});
