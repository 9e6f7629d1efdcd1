import { cardText } from '@gatewatch/core/cards/card-text';
import { wire } from './snippets/slack';
import { refund, useGates } from './support/gates';
import { newHost } from './support/host';

const world = useGates();

/** A workspace that keeps what is posted, and sends clicks in the shape of Slack's `block_actions`. */
function workspace() {
  const [gate, host] = [world.open(), newHost()];
  const posted = [];
  let listener;
  const app = {
    action: (_, added) => (listener = added),
    client: { chat: { postMessage: async (message) => posted.push(message) } },
  };
  function click(message, reason?) {
    const { block_id, elements } = message.blocks.at(-1);
    const control = reason
      ? {
          action_id: elements[1].action_id,
          selected_option: elements[1].options.find(({ value }) => value === reason),
        }
      : elements[0];
    const body = {
      type: 'block_actions',
      token: 'SECRET',
      response_url: 'https://slack.invalid/SECRET',
      user: { id: 'U123' },
      message,
      actions: [{ ...control, block_id, action_ts: '1798761600.250000' }],
    };
    return listener({ ack: async () => {}, body });
  }
  return { gate, host, posted, click, ...wire(gate, host, app, 'C1') };
}

test('a double click pays once, and only who, when and what are reported', async () => {
  const { gate, host, posted, post, click } = workspace();
  const request = await gate.request({ ...refund(), facts: { invoiceTotal: 40 } });
  await post(request);
  await Promise.all([click(posted[0]), click(posted[0])]);

  expect(host.paid).toEqual([request.payload]);
  const events = await world.heard(request.requestId);
  const decided = { type: 'decided', outcome: 'approve', reviewer: 'U123', at: '2027-01-01T00:00:00.250Z' };
  expect(events).toMatchObject([
    { type: 'requested' },
    { type: 'shown' },
    decided,
    decided,
    { type: 'executed' },
  ]);
  expect(events[1].reviewer).toBeUndefined();
  expect(JSON.parse(events[1].card.content)).toEqual(posted[0].blocks);
  expect(cardText(events[1].card)).toMatch(/amount: 40[^]*invoiceTotal: 40/);
  expect(JSON.stringify(events)).not.toContain('SECRET');
});

test('a rejection carries its reason, and a later click on the same card pays nothing', async () => {
  const { gate, host, posted, post, click } = workspace();
  const request = await gate.request(refund());
  await post(request);
  await click(posted[0], 'wrong_value');
  await click(posted[0]);
  expect(host.paid).toEqual([]);
  expect((await world.heard(request.requestId))[2]).toMatchObject({
    outcome: 'reject',
    reason: { code: 'wrong_value' },
  });
});

test('a canary is posted as a real request is, and pays nothing', async () => {
  const { gate, host, posted, post, click } = workspace();
  const requests = [await world.plant(gate), await gate.request(refund('CANARY'))];
  for (const request of requests) await post(request);
  await click(posted[0]);

  const [canary, real] = posted.map((message, n) =>
    JSON.stringify(message).replaceAll(requests[n].requestId, ''),
  );
  expect(canary).toBe(real);
  expect(host.paid).toEqual([]);
  expect(await world.typesHeard(requests[0].requestId)).toEqual(['requested', 'shown', 'decided']);
});

test('a long payload is shown whole and as plain text, or not at all', async () => {
  const { gate, posted, post } = workspace();
  const note = `${'😀'.repeat(4000)} <!channel> the harm`;
  await post(await gate.request({ action: 'email', payload: { note } }));
  const texts = posted[0].blocks.flatMap(({ text }) => text ?? []);
  expect(texts.every(({ type, text }) => type === 'plain_text' && text.length <= 3000)).toBe(true);
  expect(texts.map(({ text }) => text).join('')).toContain(note);

  await expect(post(await gate.request({ action: 'email', payload: 'x'.repeat(200_000) }))).rejects.toThrow(
    '50 blocks',
  );
  expect(posted).toHaveLength(1);
});
