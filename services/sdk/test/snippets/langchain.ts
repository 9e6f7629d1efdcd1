import type { Gate } from '@gatewatch/sdk';
import type { LanguageModelLike } from '@langchain/core/language_models/base';
import type { BaseCheckpointSaver } from '@langchain/langgraph';
import { createAgent, type StructuredTool } from 'langchain';
import type { Host } from './host';
// <manual>
import { langchainApprovals } from '@gatewatch/sdk/langchain';
// </manual>

interface Parts {
  model: LanguageModelLike;
  tools: StructuredTool[];
  checkpointer: BaseCheckpointSaver;
}

export function wire(gate: Gate, { inbox, records }: Host, { model, tools, checkpointer }: Parts) {
  // <manual>
  const approvals = langchainApprovals(gate, {
    interruptOn: { issue_refund: true },
    describe: ({ payload }) => ({ facts: records.lookUp(payload) }),
  });
  const agent = createAgent({ model, tools, checkpointer, middleware: approvals.middleware });

  // Call it with a prompt to start, and without one after `gate.decide`.
  async function advance(threadId: string, prompt?: string) {
    const thread = { configurable: { thread_id: threadId } };
    const input = prompt ? { messages: prompt } : await approvals.resume(agent.graph, thread);
    if (input) await agent.invoke(input, thread);
    for (const request of await approvals.pending(agent.graph, thread)) inbox.set(request.requestId, request);
  }
  // </manual>
  return { agent, advance };
}
