import type { Gate } from '@gatewatch/sdk';
import { Agent, type Model, type Runner, RunState } from '@openai/agents-core';
import { z } from 'zod';
import type { Host } from './host';
// <manual>
import { openaiApprovals } from '@gatewatch/sdk/openai-agents';
// </manual>

export function wire(gate: Gate, { inbox, bank, records }: Host, model: Model, runner: Runner) {
  // <manual>
  const approvals = openaiApprovals(gate, {
    describe: ({ payload }) => ({ facts: records.lookUp(payload) }),
  });
  const issueRefund = approvals.tool({
    name: 'issue_refund',
    description: 'Refunds an invoice.',
    parameters: z.object({ invoice: z.string(), amount: z.number(), recipient: z.string() }),
    needsApproval: true,
    execute: (refund) => bank.refund(refund),
  });
  const agent = new Agent({ name: 'Support', model, tools: [issueRefund] });

  // Returns the run's state, for you to save.
  async function advance(input: string | RunState<unknown, typeof agent>) {
    const { state } = await runner.run(agent, input);
    for (const request of await approvals.pending(state)) inbox.set(request.requestId, request);
    return state.toString();
  }

  // Call it after `gate.decide`.
  async function resume(saved: string) {
    const state = await RunState.fromString(agent, saved);
    return (await approvals.resume(state)) ? advance(state) : saved;
  }
  // </manual>
  return { agent, advance, resume };
}
