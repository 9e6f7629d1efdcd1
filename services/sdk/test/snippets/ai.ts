import type { Gate } from '@gatewatch/sdk';
import { generateText, type LanguageModel, type ModelMessage, type Tool } from 'ai';
import type { Host } from './host';
// <manual>
import { aiApprovals } from '@gatewatch/sdk/ai';
// </manual>

export function wire(gate: Gate, { inbox, records }: Host, model: LanguageModel, issueRefund: Tool) {
  // <manual>
  const approvals = aiApprovals(gate, { describe: ({ payload }) => ({ facts: records.lookUp(payload) }) });
  const tools = approvals.guard({ issue_refund: { ...issueRefund, needsApproval: true } });

  // Returns the history, for you to save.
  async function advance(messages: ModelMessage[]) {
    const { content, response } = await generateText({ model, tools, messages });
    for (const request of await approvals.pending(content)) inbox.set(request.requestId, request);
    return [...messages, ...response.messages];
  }

  // Call it after `gate.decide`.
  async function resume(messages: ModelMessage[]) {
    const answers = await approvals.resume(messages);
    return answers ? advance([...messages, answers]) : messages;
  }
  // </manual>
  return { approvals, advance, resume };
}
