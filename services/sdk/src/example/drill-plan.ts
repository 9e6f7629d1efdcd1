import type { DrillPlan } from '../index';
import { RefundDesk } from './refund-desk';
import { simulatedRefund } from './simulated-refund';

const reviewer = 'drill';

/** How the drill drives the refund desk. */
export const deskDrill: DrillPlan = {
  sample: simulatedRefund,
  start({ options, sideEffect }) {
    const desk = new RefundDesk({ gatewatch: options, pay: sideEffect });
    return {
      submit: (proposal) => desk.submit(proposal),
      async waiting() {
        await desk.claim(reviewer);
        return desk.waiting.map(({ requestId }) => requestId);
      },
      approve: (id) => desk.decide(id, { outcome: 'approve', reviewer }),
      editAndApprove: (id, editedPayload) => desk.decide(id, { outcome: 'edit', editedPayload, reviewer }),
      approveAll: (ids) =>
        Promise.all(ids.map((id) => desk.decide(id, { outcome: 'approve', reviewer, batchId: 'all' }))),
      timeOut: (id) => desk.timeOut(id, 'approved'),
      retry: (id) => desk.payOut(id),
      stop: () => desk.gate.close(),
    };
  },
};
