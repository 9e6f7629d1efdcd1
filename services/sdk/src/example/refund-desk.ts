import { randomInt, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type ApprovalRequest, type Decision, Gate, type GateOptions, type Proposal } from '../index';

export interface DeskOptions {
  gatewatch: GateOptions;
  /** The side effect. Only `Gate.execute` ever calls it. */
  pay(payload: unknown): void;
}

interface Saved {
  waiting: ApprovalRequest[];
  /** Settled requests as they were approved, newest first. */
  settled: ApprovalRequest[];
}

const SETTLED_KEPT = 50;

/** A refund gate. Its queue holds real requests and canaries, and nothing here knows which is which. */
export class RefundDesk {
  readonly gate: Gate;
  private readonly file: string;
  private readonly saved: Saved;

  constructor(private readonly options: DeskOptions) {
    this.gate = new Gate(options.gatewatch);
    this.file = path.join(options.gatewatch.stateDir, `inbox-${encodeURIComponent(this.gate.name)}.json`);
    this.saved = existsSync(this.file)
      ? JSON.parse(readFileSync(this.file, 'utf8'))
      : { waiting: [], settled: [] };
  }

  get waiting(): readonly ApprovalRequest[] {
    return this.saved.waiting;
  }

  async submit(proposal: Proposal): Promise<string> {
    const request = await this.gate.request(proposal);
    this.enqueue(request);
    return request.requestId;
  }

  async claim(reviewer: string): Promise<void> {
    for (const canary of await this.gate.claim({ reviewer, requestIds: [randomUUID()] }))
      this.enqueue(canary);
  }

  /** Whether a refund was paid. A second answer to the same request changes nothing. */
  async decide(requestId: string, decision: Decision): Promise<boolean> {
    const request = this.find(requestId);
    if (!request || !(await this.gate.decide(requestId, decision)).settled) return false;
    return this.settle(request);
  }

  async timeOut(requestId: string, then: 'cancelled' | 'approved'): Promise<void> {
    const request = this.find(requestId);
    if (!request) return;
    await this.gate.expire(requestId, then);
    await this.settle(request);
  }

  /** The job that follows a decision. It is safe to run for any request, any number of times. */
  async payOut(requestId: string): Promise<boolean> {
    const request = this.saved.settled.find((settled) => settled.requestId === requestId);
    return request !== undefined && (await this.gate.execute(request, this.options.pay)).ran;
  }

  find(requestId: string): ApprovalRequest | undefined {
    return this.waiting.find((request) => request.requestId === requestId);
  }

  private async settle(request: ApprovalRequest): Promise<boolean> {
    const { editedPayload: payload = request.payload } = (await this.gate.verdict(request.requestId)) ?? {};
    this.saved.waiting = this.waiting.filter((other) => other !== request);
    this.saved.settled = [{ ...request, payload }, ...this.saved.settled].slice(0, SETTLED_KEPT);
    this.save();
    return this.payOut(request.requestId);
  }

  /** Anywhere behind the card that is being read, so that a request's place tells nothing. */
  private enqueue(request: ApprovalRequest): void {
    const { waiting } = this.saved;
    waiting.splice(waiting.length && 1 + randomInt(waiting.length), 0, request);
    this.save();
  }

  private save(): void {
    writeFileSync(`${this.file}.new`, JSON.stringify(this.saved));
    renameSync(`${this.file}.new`, this.file);
  }
}
