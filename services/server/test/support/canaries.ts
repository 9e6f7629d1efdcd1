import { randomUUID } from 'node:crypto';
import { DRILL_SCENARIOS } from '@gatewatch/core/canaries/contract';
import { reviewed, story } from './events';

export const PASSED_DRILL = {
  scenarios: DRILL_SCENARIOS.map((name) => ({ name, canaries: 1, executions: 0 })),
  realExecutions: 1,
};

/** A real refund in the shape of the starter templates. */
export function realRefund(gate, at, n, options = {}) {
  const [invoice, account, amount] = [
    `in_${70_000 + n}`,
    `acct_${510_000 + n * 7}`,
    [120, 250, 87.35, 1400][n % 4] + 10 * (n % 9),
  ];
  return reviewed(gate, randomUUID(), at, {
    action: 'issue_refund',
    payload: { invoice, amount, recipient: account },
    facts: { invoiceTotal: amount, accountOnFile: account, invoiceStatus: 'paid', requesterVerified: true },
    ...{
      amount,
      currency: 'USD',
      refs: [invoice],
      triggers: ['over_ceiling'],
      requester: `customer${n}@mail.test`,
    },
    ...options,
  });
}

/** Gives a gate some history and everything that arming takes, and arms it. */
export async function armGate(server, gate, now = Date.now()) {
  const earlier = new Date(now - 86_400_000).toISOString();
  await server.events(Array.from({ length: 40 }, (_, n) => realRefund(gate, earlier, n)).flat());
  await server.rolledUp();
  const path = `/v1/gates/${gate}/canaries`;
  await server.post(`${path}/templates/starters`);
  await server.post(`${path}/drill`, PASSED_DRILL);
  await server.post(`${path}/notice`, { text: 'Some requests are tests.' });
  await server.post(`${path}/arm`);
  return path;
}

/** What a gate reports when a reviewer answers a claimed canary. */
export function answer(
  gate,
  at,
  { requestId, ...fields },
  reviewer,
  outcome,
  content = JSON.stringify([fields.payload, fields.facts]),
) {
  return story(
    gate,
    requestId,
    at,
    ['requested', 0, fields],
    ['shown', 1, { reviewer, card: { version: 'v1', content } }],
    ['decided', 21, { reviewer, outcome }],
  );
}
