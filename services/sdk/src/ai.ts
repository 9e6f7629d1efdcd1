import type { ContentPart, ModelMessage, Tool, ToolExecutionOptions, ToolModelMessage, ToolSet } from 'ai';
import type { Gate } from './gate';
import type { ApprovalRequest } from './shapes';
import { type AdapterOptions, denialText, resultOf, ToolCalls } from './tool-calls';

export interface AiApprovals {
  /** The same tools. Those with `needsApproval` now run only against a permit. */
  guard<Tools extends ToolSet>(tools: Tools): Tools;
  /** Registers the calls on which a result is paused. Pass the result's `content`, never a client's history. */
  pending<Tools extends ToolSet>(content: ContentPart<Tools>[]): Promise<ApprovalRequest[]>;
  /** The message to append that answers the paused calls. Undefined until every one has a verdict. */
  resume(messages: ModelMessage[]): Promise<ToolModelMessage | undefined>;
  /** For approvals given in a chat client: records the answers that the history ends with, once each. */
  record(messages: ModelMessage[], answeredBy: { reviewer: string; readMs?: number }): Promise<void>;
}

type Part = Exclude<ModelMessage['content'], string>[number];

const partsOf = <Type extends Part['type']>(type: Type, messages: ModelMessage[]) =>
  messages
    .flatMap(({ content }): Part[] => (typeof content === 'string' ? [] : content))
    .filter((part): part is Extract<Part, { type: Type }> => part.type === type);

const isStream = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

/** Approvals for the Vercel AI SDK. */
export function aiApprovals(gate: Gate, options: AdapterOptions = {}): AiApprovals {
  const toolCalls = new ToolCalls(gate, options);

  function guarded(action: string, tool: Tool): Tool {
    const { execute, needsApproval } = tool;
    if (!execute || !needsApproval) return tool;
    const start = async (input: unknown, context: ToolExecutionOptions): Promise<unknown> =>
      resultOf(
        await toolCalls.execute(
          { requestId: context.toolCallId, action, payload: input },
          () => execute.call(tool, input, context),
          async () => (needsApproval === true || (await needsApproval(input, context)) ? undefined : 'auto'),
        ),
      );
    async function* outputs(input: unknown, context: ToolExecutionOptions) {
      const started = await start(input, context);
      yield* isStream(started) ? started : [started];
    }
    // The framework takes each output of a stream as preliminary, so only a generator is wrapped as one.
    if (execute.constructor === outputs.constructor) return { ...tool, execute: outputs } as Tool;
    async function lastOutput(input: unknown, context: ToolExecutionOptions) {
      let last;
      for await (last of outputs(input, context));
      return last;
    }
    return { ...tool, execute: lastOutput } as Tool;
  }

  return {
    guard: (tools) =>
      Object.fromEntries(
        Object.entries(tools).map(([name, tool]) => [name, guarded(name, tool as Tool)]),
      ) as typeof tools,

    pending: (content) =>
      toolCalls.pending(
        content
          .flatMap((part) => (part.type === 'tool-approval-request' ? part.toolCall : []))
          .map(({ toolCallId, toolName, input }) => ({
            requestId: toolCallId,
            action: toolName,
            payload: input,
          })),
      ),

    async resume(messages) {
      const answered = new Set(
        partsOf('tool-approval-response', messages).map(({ approvalId }) => approvalId),
      );
      const content: ToolModelMessage['content'] = [];
      for (const { approvalId, toolCallId } of partsOf('tool-approval-request', messages)) {
        if (answered.has(approvalId)) continue;
        const verdict = await gate.verdict(toolCallId);
        if (!verdict) return undefined;
        const approved = verdict.outcome === 'approve';
        content.push({
          type: 'tool-approval-response',
          approvalId,
          approved,
          reason: approved ? undefined : denialText(verdict),
        });
      }
      return content.length > 0 ? { role: 'tool', content } : undefined;
    },

    async record(messages, answeredBy) {
      const asked = partsOf('tool-approval-request', messages);
      for (const { approvalId, approved, reason } of partsOf('tool-approval-response', messages.slice(-1))) {
        const requestId = asked.find((request) => request.approvalId === approvalId)?.toolCallId;
        if (requestId === undefined || (await gate.verdict(requestId))) continue;
        const outcome = approved ? 'approve' : 'reject';
        await gate.decide(requestId, {
          ...answeredBy,
          outcome,
          reason: reason ? { text: reason } : undefined,
        });
      }
    },
  };
}
