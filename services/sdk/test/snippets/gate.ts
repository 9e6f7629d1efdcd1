import type { ApprovalRequest, Decision } from '@gatewatch/sdk';
import type { Host, Refund } from './host';
// <manual>
import { Gate } from '@gatewatch/sdk';
// </manual>

export function openGate(stateDir: string) {
  // <manual>
  const gate = new Gate({ gate: 'refunds', stateDir });
  // </manual>
  return gate;
}

export function wire(gate: Gate, { inbox, bank, records, render }: Host) {
  // <manual>
  // The agent proposes.
  async function propose(payload: Refund) {
    const request = await gate.request({ action: 'issue_refund', payload, facts: records.lookUp(payload) });
    inbox.set(request.requestId, request);
    return request.requestId;
  }

  // Canaries join the same queue, with no flag. Call this on a timer.
  async function claimCanaries() {
    for (const canary of await gate.claim()) inbox.set(canary.requestId, canary);
  }

  // A reviewer opens a card.
  function show(request: ApprovalRequest, reviewer: string) {
    const card = render(request);
    gate.shown(request.requestId, { reviewer, card });
    return card;
  }

  // The reviewer answers. `execute` calls the bank for an approved real request, once, and for nothing else.
  async function answer(request: ApprovalRequest, decision: Decision) {
    const { settled } = await gate.decide(request.requestId, decision);
    const payload = decision.editedPayload ?? request.payload;
    await gate.execute({ ...request, payload }, (approved) => bank.refund(approved));
    if (settled) inbox.delete(request.requestId);
  }
  // </manual>
  return { propose, claimCanaries, show, answer };
}
