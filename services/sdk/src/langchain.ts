import { sha256Hex } from '@gatewatch/core/log/hashing';
import { Command, type StateSnapshot } from '@langchain/langgraph';
import {
  type AgentMiddleware,
  createMiddleware,
  humanInTheLoopMiddleware,
  type HumanInTheLoopMiddlewareConfig,
  isToolApprovalInterrupt,
  type ToolApprovalDecision,
  ToolMessage,
} from 'langchain';
import type { Gate } from './gate';
import { requireText } from './options';
import type { ApprovalRequest, Call, Execution, Verdict } from './shapes';
import { type AdapterOptions, denialText, refusalText, ToolCalls } from './tool-calls';

interface Thread {
  configurable?: Record<string, unknown>;
}

interface Graph {
  getState(thread: Thread): Promise<StateSnapshot>;
}

interface ToolCall {
  id?: string;
  name: string;
  args: unknown;
}

export type LangChainOptions = AdapterOptions &
  Pick<HumanInTheLoopMiddlewareConfig, 'interruptOn' | 'descriptionPrefix'>;

export interface LangChainApprovals {
  /** For `createAgent`, in place of `humanInTheLoopMiddleware`. */
  middleware: AgentMiddleware[];
  /** Registers the calls on which a thread is paused, and returns those that await a verdict. */
  pending(graph: Graph, thread: Thread): Promise<ApprovalRequest[]>;
  /** The command that answers each paused call that has a verdict. Undefined while none has. */
  resume(
    graph: Graph,
    thread: Thread,
  ): Promise<Command<Record<string, ToolApprovalDecision>, never, never> | undefined>;
  /** For a LangGraph node of your own: runs a call against its permit. */
  execute<Result>(
    toolCall: ToolCall,
    thread: Thread,
    run: () => Result | Promise<Result>,
  ): Promise<Execution<Result>>;
}

/** Some models number their calls from 1 in every thread, so the thread is part of the id. */
function callOf({ id, name, args }: ToolCall, { configurable }: Thread): Call {
  const threadId = requireText('configurable.thread_id', String(configurable?.thread_id ?? ''));
  const requestId = sha256Hex(JSON.stringify([threadId, requireText('A tool call id', id)])).slice(0, 32);
  return { requestId, action: name, payload: args };
}

async function pausedCalls(graph: Graph, thread: Thread): Promise<{ interruptId: string; call: Call }[]> {
  const { tasks } = await graph.getState(thread);
  // A task that has finished still lists the interrupt that once paused it.
  const interrupts = tasks.flatMap((task) => (task.result === undefined ? task.interrupts : []));
  return interrupts
    .map(({ id = '', value }) => ({ id, value }))
    .filter(isToolApprovalInterrupt)
    .map(({ id, value }) => ({
      interruptId: requireText('An interrupt id', id),
      call: callOf({ id: value.tool_call_id, name: value.name, args: value.args }, thread),
    }));
}

function decisionOf(verdict: Verdict, name: string): ToolApprovalDecision {
  if (verdict.outcome === 'approve') return { type: 'approve' };
  if (verdict.outcome !== 'edit') return { type: 'reject', message: denialText(verdict) };
  return { type: 'edit', edited_action: { name, args: verdict.editedPayload as Record<string, unknown> } };
}

/**
 * Approvals for LangChain agents and LangGraph graphs. Each call has an interrupt of its own and is
 * answered by that interrupt's id, so an answer never lands on a sibling and an edit cannot switch tools.
 */
export function langchainApprovals(gate: Gate, options: LangChainOptions = {}): LangChainApprovals {
  const { describe, ...review } = options;
  const toolCalls = new ToolCalls(gate, { describe });

  const guard = createMiddleware({
    name: 'GatewatchGuard',
    async wrapToolCall(request, handler) {
      const { toolCall, runtime } = request;
      const rule = review.interruptOn?.[toolCall.name];
      if (!rule) return handler(request);
      const execution = await toolCalls.execute(
        callOf(toolCall, runtime),
        () => handler(request),
        async () => (rule !== true && rule.when && !(await rule.when(request)) ? 'auto' : undefined),
      );
      if (execution.ran) return execution.result;
      const content = refusalText(execution.refusal);
      return new ToolMessage({
        content,
        name: toolCall.name,
        tool_call_id: toolCall.id ?? '',
        status: 'error',
      });
    },
  });

  return {
    middleware: [humanInTheLoopMiddleware({ ...review, interruptMode: 'per_call' }), guard],
    pending: async (graph, thread) =>
      toolCalls.pending((await pausedCalls(graph, thread)).map(({ call }) => call)),
    async resume(graph, thread) {
      const resume: Record<string, ToolApprovalDecision> = {};
      for (const { interruptId, call } of await pausedCalls(graph, thread)) {
        const verdict = await gate.verdict(call.requestId);
        if (verdict) resume[interruptId] = decisionOf(verdict, call.action);
      }
      return Object.keys(resume).length > 0 ? new Command({ resume }) : undefined;
    },
    execute: (toolCall, thread, run) => gate.execute(callOf(toolCall, thread), run),
  };
}
