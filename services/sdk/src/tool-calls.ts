// What the framework adapters share. An adapter starts from the calls that its framework has paused
// and looks up their verdicts. Nothing in it takes a request from a queue, so a canary has no way in.
import type { Gate } from './gate';
import type { ApprovalRequest, Call, Execution, Refusal, RequestDetails, Verdict } from './shapes';

export interface AdapterOptions {
  /** Adds what a reviewer needs to judge a call: facts, amount, refs. */
  describe?(call: Call): RequestDetails | Promise<RequestDetails>;
}

/** Why a framework runs a call that nobody approved: it needs no approval, or a standing grant covers it. */
export type Waiver = 'auto' | 'grant' | undefined;

const REFUSALS: Record<Refusal, string> = {
  unknown_request: 'it was never submitted for approval',
  not_approved: 'it was not approved',
  canary: 'it was not approved',
  payload_mismatch: 'its arguments are not the ones that were approved',
  already_executed: 'it has run before',
};

export const refusalText = (refusal: Refusal): string => `The call was not run: ${REFUSALS[refusal]}.`;

/** What a model is told about a call that will not run. A framework without edits is asked to propose again. */
export function denialText({ outcome, reason, editedPayload }: Verdict): string {
  if (outcome === 'edit')
    return `The reviewer asks for these arguments instead: ${JSON.stringify(editedPayload)}`;
  if (outcome === 'expire') return 'Nobody approved the call in time.';
  return reason?.text ?? `The reviewer did not approve the call${reason?.code ? ` (${reason.code})` : ''}.`;
}

export class ToolCalls {
  constructor(
    private readonly gate: Gate,
    private readonly options: AdapterOptions,
  ) {}

  /** Registers paused calls, and returns those that await a verdict. */
  async pending(calls: Call[]): Promise<ApprovalRequest[]> {
    const requests = [];
    for (const call of calls) {
      if (!(await this.gate.verdict(call.requestId))) requests.push(await this.register(call));
    }
    return requests;
  }

  /** Runs a call against its permit. A waiver earns one only where no verdict stands. */
  async execute<Result>(
    call: Call,
    run: () => Result | Promise<Result>,
    waiverOf: () => Waiver | Promise<Waiver>,
  ): Promise<Execution<Result>> {
    const { gate } = this;
    const execution = await gate.execute(call, run);
    if (execution.ran || (await gate.verdict(call.requestId))) return execution;
    const waiver = await waiverOf();
    if (!waiver) return execution;
    if (execution.refusal === 'unknown_request')
      await this.register(call, waiver === 'auto' ? { route: 'auto' } : {});
    if (waiver === 'grant') await gate.decide(call.requestId, { outcome: 'approve', by: 'grant' });
    return gate.execute(call, run);
  }

  private async register(call: Call, routing: RequestDetails = {}): Promise<ApprovalRequest> {
    return this.gate.request({ ...(await this.options.describe?.(call)), ...routing, ...call });
  }
}

/** For frameworks that pass a tool's error on to the model. */
export function resultOf<Result>(execution: Execution<Result>): Result {
  if (execution.ran) return execution.result;
  throw new Error(refusalText(execution.refusal));
}
