import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Canary, Feedback as SentFeedback } from '@gatewatch/core/canaries/contract';
import type { EventOf, EventType } from '@gatewatch/core/events/schema';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { Connection } from './connection';
import type { DrillReport, DrillVerdict } from './drill/drilled-gate';
import { GatewatchError } from './gatewatch-error';
import { type GateOptions, requireText, withDefaults } from './options';
import { FolderStore } from './permits/folder-store';
import { Permits } from './permits/permits';
import { Outbox } from './reporting/outbox';
import { Spool } from './reporting/spool';
import type {
  ApprovalRequest,
  Call,
  Claim,
  Decision,
  Execution,
  Feedback,
  Proposal,
  Reason,
  Showing,
  Verdict,
} from './shapes';

type FreeForm = 'payload' | 'facts' | 'editedPayload';
type Fields<Type extends EventType> = Omit<EventOf<Type>, 'id' | 'type' | 'gate' | 'at' | FreeForm> & {
  [Field in FreeForm]?: unknown;
} & { at?: string };

const OUTCOMES: Decision['outcome'][] = ['approve', 'edit', 'reject', 'ask', 'cancel'];

/**
 * One approval gate's link to Gatewatch. Reporting, deciding and executing never wait on the network,
 * and treat a real request and a canary alike until `execute`, which runs only the real one.
 */
export class Gate {
  readonly name: string;
  private readonly connection: Connection;
  private readonly outbox: Outbox;
  private readonly permits: Permits;
  private readonly timeoutMs: number;
  private readonly onError: (error: GatewatchError) => void;

  constructor(options: GateOptions) {
    const { gate, url, key, stateDir, store, timeoutMs, onError } = withDefaults(options);
    this.name = gate;
    this.timeoutMs = timeoutMs;
    this.onError = onError;
    this.connection = new Connection(url, key);
    this.permits = new Permits(gate, store ?? new FolderStore(path.resolve(stateDir, 'permits')));
    const spool = new Spool(path.resolve(stateDir, `spool-${sha256Hex(gate).slice(0, 12)}`));
    this.outbox = new Outbox(spool, this.connection, onError);
  }

  /** Registers what an agent wants to do. Call it where the agent proposes. A repeat changes nothing. */
  async request<Payload>(proposal: Proposal<Payload>): Promise<ApprovalRequest<Payload>> {
    const request = { ...proposal, requestId: requireText('requestId', proposal.requestId ?? randomUUID()) };
    requireText('action', request.action);
    const line = this.line('requested', request);
    if (await this.permits.register(request, 'real')) this.outbox.add(line);
    return request;
  }

  /** Canaries that are due, to queue beside real requests. Empty when Gatewatch cannot be reached. */
  async claim(claim: Claim = {}): Promise<ApprovalRequest[]> {
    const reply = await this.ask<{ canaries?: Canary[] }>('claim', claim).catch(this.onError);
    const claimed: ApprovalRequest[] = [];
    for (const canary of reply?.canaries ?? []) {
      // A canary is handed over only once its mark is stored, and only the first time.
      if (!(await this.permits.register(canary, 'canary').catch(this.onError))) continue;
      this.report('requested', canary);
      claimed.push(canary);
    }
    return claimed;
  }

  shown(requestId: string, showing: Showing): void {
    this.report('shown', { ...showing, requestId });
  }

  traceOpened(requestId: string, reviewer: string): void {
    this.report('trace_opened', { requestId, reviewer });
  }

  /** Records an answer. `settled` is false while the request needs more: after `ask`, or short of its quorum. */
  async decide(requestId: string, decision: Decision): Promise<{ settled: boolean }> {
    const { outcome, editedPayload, reason, scope, by = 'human' } = decision;
    if (!OUTCOMES.includes(outcome))
      throw new GatewatchError('misuse', `outcome must be one of: ${OUTCOMES.join(', ')}.`);
    if ((outcome === 'edit') !== (editedPayload !== undefined))
      throw new GatewatchError('misuse', 'editedPayload goes with the outcome edit, and with no other.');
    const person = by === 'human' ? requireText('reviewer', decision.reviewer) : undefined;
    this.report('decided', { ...decision, requestId });
    if (outcome === 'ask') return { settled: (await this.verdict(requestId)) !== undefined };
    return {
      settled: await this.permits.answer(requestId, { outcome, editedPayload, reason, scope }, person),
    };
  }

  /** Records that the deadline passed, and what the gate does about it. Does nothing to a settled request. */
  async expire(requestId: string, then: 'cancelled' | 'escalated' | 'approved' = 'cancelled'): Promise<void> {
    const wasOpen =
      then === 'escalated'
        ? !(await this.verdict(requestId))
        : await this.permits.lapse(requestId, then === 'approved');
    if (wasOpen) this.report('expired', { requestId, then });
  }

  /** How a request was settled, or undefined while it is open. */
  verdict(requestId: string): Promise<Verdict | undefined> {
    return this.permits.verdict(requestId);
  }

  /**
   * Calls `run` if this is a real request, approved with exactly this action and payload, that has not
   * run before. The permit is spent first, so if `run` throws or the process dies, it does not run again.
   */
  async execute<Payload, Result>(
    { requestId, action, payload }: Call<Payload>,
    run: (payload: Payload) => Result | Promise<Result>,
  ): Promise<Execution<Result>> {
    // A copy, so that what runs is what was checked even if the caller's object changes meanwhile.
    const call = JSON.parse(JSON.stringify({ requestId, action, payload })) as Required<Call<Payload>>;
    const refusal = await this.permits.spend(call);
    if (refusal === 'payload_mismatch')
      this.onError(
        new GatewatchError(refusal, `Request ${requestId} did not run: it is not what was approved.`),
      );
    if (refusal) return { ran: false, refusal };
    this.report('executed', call);
    return { ran: true, result: await run(call.payload) };
  }

  undone(requestId: string, undo: { reason?: string | Reason; actor?: string } = {}): void {
    this.report('undone', { ...undo, requestId });
  }

  /** Counts actions that ran unattended and are not reported one by one. */
  tally(action: string, count: number): void {
    this.report('tallied', { action, count });
  }

  /** What to tell a reviewer who has just decided. Null for a real request, and when Gatewatch cannot be reached. */
  async feedback(requestId: string, reviewer: string): Promise<Feedback | null> {
    if (!(await this.flush())) return null;
    const question = `${encodeURIComponent(requestId)}/feedback?${new URLSearchParams({ reviewer })}`;
    const reply = await this.ask<{ feedback: SentFeedback | null }>(question).catch(this.onError);
    return reply?.feedback ?? null;
  }

  /** Lodges a reviewer's objection to a canary. Throws unless Gatewatch took it. */
  async dispute(requestId: string, dispute: { reviewer: string; text: string }): Promise<void> {
    await this.flush();
    await this.ask(`${encodeURIComponent(requestId)}/disputes`, dispute);
  }

  /** Sends Gatewatch the result of `drill`, without which it will not arm this gate. */
  reportDrill({ scenarios, realExecutions }: DrillReport): Promise<DrillVerdict> {
    return this.ask('drill', { scenarios, realExecutions });
  }

  /** Sends what is waiting. False if some of it is still in the spool. */
  flush(): Promise<boolean> {
    return this.outbox.flush(this.timeoutMs);
  }

  /** Flushes and stops retrying. What is left is sent by the next Gate with this name and `stateDir`. */
  close(): Promise<boolean> {
    return this.outbox.close(this.timeoutMs).finally(() => this.connection.close());
  }

  private ask<Reply>(question: string, body?: object): Promise<Reply> {
    const address = `/v1/gates/${encodeURIComponent(this.name)}/canaries/${question}`;
    return this.connection.call(address, this.timeoutMs, body && JSON.stringify(body));
  }

  private report<Type extends EventType>(type: Type, fields: Fields<Type>): void {
    this.outbox.add(this.line(type, fields));
  }

  private line<Type extends EventType>(type: Type, fields: Fields<Type>): string {
    const at = fields.at ?? new Date().toISOString();
    return JSON.stringify({ ...fields, id: randomUUID(), type, gate: this.name, at });
  }
}
