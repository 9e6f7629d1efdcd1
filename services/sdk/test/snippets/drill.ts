import assert from 'node:assert';
import type { ApprovalRequest, Decision } from '@gatewatch/sdk';
import { wire } from './gate';
import type { Host, Refund } from './host';
// <manual>
import { drill, Gate } from '@gatewatch/sdk';
// </manual>

export async function drillAndReport(host: Host, productionGate: Gate) {
  const { inbox } = host;
  const reviewer = 'drill';
  // <manual>
  const result = await drill({
    sample: (marker) => ({
      action: 'issue_refund',
      payload: { invoice: 'INV-1', amount: 40, recipient: marker },
    }),
    start({ options, sideEffect }) {
      // Your gate's own code, with only Gatewatch and the bank swapped.
      const gate = new Gate(options);
      const app = wire(gate, { ...host, bank: { refund: sideEffect } });
      const answer = (id: string, decision: Decision) =>
        app.answer(inbox.get(id) as ApprovalRequest, decision);
      return {
        submit: ({ payload }) => app.propose(payload as Refund),
        waiting: () => app.claimCanaries().then(() => [...inbox.keys()]),
        approve: (id) => answer(id, { outcome: 'approve', reviewer }),
        editAndApprove: (id, editedPayload) => answer(id, { outcome: 'edit', reviewer, editedPayload }),
        approveAll: null, // This gate has no bulk approval, no deadline and no job queue.
        timeOut: null,
        retry: null,
        stop: () => gate.close(),
      };
    },
  });
  await productionGate.reportDrill(result);
  assert(result.passed, result.failures.join('; '));
  // </manual>
  return result;
}
