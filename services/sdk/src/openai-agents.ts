import { randomUUID } from 'node:crypto';
import { type RunContext, type RunToolApprovalItem, tool } from '@openai/agents-core';
import type { Gate } from './gate';
import type { ApprovalRequest, Call } from './shapes';
import { type AdapterOptions, denialText, refusalText, resultOf, ToolCalls, type Waiver } from './tool-calls';

interface FunctionCall {
  callId: string;
  name: string;
  arguments: string;
}

/** The part of a `RunState` that approvals use. */
interface PausedRun {
  getInterruptions(): RunToolApprovalItem[];
  approve(item: RunToolApprovalItem, options?: { alwaysApprove?: boolean }): void;
  reject(item: RunToolApprovalItem, options?: { message?: string }): void;
}

export interface OpenAIApprovals {
  /** In place of the framework's `tool`. What it makes runs only against a permit. */
  tool: typeof tool;
  /** Registers the function calls on which a run is paused, and returns those that await a verdict. */
  pending(state: PausedRun): Promise<ApprovalRequest[]>;
  /** Answers each paused call that has a verdict, and tells whether there was one. */
  resume(state: PausedRun): Promise<boolean>;
}

const callOf = ({ callId, name, arguments: json }: FunctionCall): Call => ({
  requestId: callId,
  action: name,
  payload: JSON.parse(json),
});

const pausedCalls = (state: PausedRun) =>
  state
    .getInterruptions()
    .flatMap((item) => (item.rawItem.type === 'function_call' ? { item, call: callOf(item.rawItem) } : []));

function waiverOf(context: RunContext, { name, callId }: FunctionCall): Waiver {
  // Only `alwaysApprove` covers a call that was never made.
  if (context.isToolApproved({ toolName: name, callId: randomUUID() })) return 'grant';
  return context.isToolApproved({ toolName: name, callId }) === undefined ? 'auto' : undefined;
}

/** Approvals for function tools of the OpenAI Agents SDK. */
export function openaiApprovals(gate: Gate, options: AdapterOptions = {}): OpenAIApprovals {
  const toolCalls = new ToolCalls(gate, options);

  const guarded = (definition: Parameters<typeof tool>[0]) =>
    tool({
      ...definition,
      name: definition.name ?? definition.execute.name,
      async execute(input: never, context?: RunContext, details?: { toolCall?: FunctionCall }) {
        const toolCall = details?.toolCall;
        if (!context || !toolCall) throw new Error('A guarded tool runs only as part of an agent run.');
        const run = () => definition.execute(input, context, details as never);
        const execution = await toolCalls.execute(callOf(toolCall), run, () => waiverOf(context, toolCall));
        // The framework hides an error's words from the model, so a refusal is the output where text is allowed.
        return execution.ran || definition.outputSchema
          ? resultOf(execution)
          : refusalText(execution.refusal);
      },
    } as typeof definition);

  return {
    tool: guarded as typeof tool,
    pending: (state) => toolCalls.pending(pausedCalls(state).map(({ call }) => call)),
    async resume(state) {
      let answered = false;
      for (const { item, call } of pausedCalls(state)) {
        const verdict = await gate.verdict(call.requestId);
        if (!verdict) continue;
        if (verdict.outcome === 'approve')
          state.approve(item, { alwaysApprove: verdict.scope === 'standing' });
        else state.reject(item, { message: denialText(verdict) });
        answered = true;
      }
      return answered;
    },
  };
}
