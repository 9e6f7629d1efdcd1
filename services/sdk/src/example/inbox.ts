import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApprovalRequest, type Decision, type GatewatchError } from '../index';
import { card, CARD_VERSION } from './card';
import { decisionOf, FormError, readMsOf } from './decision-form';
import type { Html } from './html';
import type { RefundDesk } from './refund-desk';
import { simulatedRefund } from './simulated-refund';
import * as views from './views';

const QUEUE_LENGTH = 4;
const CLAIM_PATIENCE_MS = 400;
const OUTCOMES_KEPT = 200;

/** What a reviewer can do. Each step that changes something returns the ids whose outcome to show. */
export class Inbox {
  private readonly decided = new Map<string, views.Outcome>();

  constructor(
    private readonly desk: RefundDesk,
    private readonly reviewer: string,
  ) {}

  /** Leaves one place free, for whatever arrives when the reviewer does. */
  async stock(length = QUEUE_LENGTH - 1): Promise<void> {
    while (this.desk.waiting.length < length) await this.desk.submit(simulatedRefund());
  }

  async show(requestId: string | null): Promise<Html> {
    const { desk, reviewer } = this;
    for (const { requestId: id, expiresAt } of [...desk.waiting]) {
      if (expiresAt && Date.parse(expiresAt) < Date.now()) await desk.timeOut(id, 'cancelled');
    }
    // A canary takes a place that a real request would have had, so the queue's length tells nothing.
    if (desk.waiting.length < QUEUE_LENGTH)
      await Promise.race([desk.claim(reviewer), sleep(CLAIM_PATIENCE_MS)]);
    await this.stock(QUEUE_LENGTH);
    const open = desk.find(requestId ?? '') ?? (desk.waiting[0] as ApprovalRequest);
    const shown = { version: CARD_VERSION, mediaType: 'text/html', content: card(open).source };
    desk.gate.shown(open.requestId, { reviewer, card: shown, surface: 'inbox' });
    return views.inbox(desk.waiting, open);
  }

  async decide(form: URLSearchParams): Promise<string[]> {
    const requestId = form.get('id') ?? '';
    const request = this.desk.find(requestId);
    if (request) await this.answer(request, decisionOf(form, request, this.reviewer));
    return [requestId];
  }

  async approveAll(form: URLSearchParams): Promise<string[]> {
    const batch = { reviewer: this.reviewer, batchId: randomUUID(), readMs: readMsOf(form) };
    for (const requestId of form.getAll('id')) {
      const request = this.desk.find(requestId);
      if (request) await this.answer(request, { ...batch, outcome: 'approve' });
    }
    return form.getAll('id');
  }

  async dispute(form: URLSearchParams): Promise<string[]> {
    const requestId = form.get('id') ?? '';
    const outcome = this.decided.get(requestId);
    const text = form.get('text')?.trim();
    if (!text) throw new FormError('Say what was unfair about the test.');
    if (outcome?.feedback && !outcome.disputed) {
      await this.desk.gate
        .dispute(requestId, { reviewer: this.reviewer, text })
        .catch((error: GatewatchError) => {
          throw new FormError(`The dispute was not sent. ${error.message}`);
        });
      outcome.disputed = true;
    }
    return [requestId];
  }

  async outcomes(requestIds: string[]): Promise<Html> {
    const outcomes = requestIds.flatMap((id) => this.decided.get(id) ?? []);
    if (outcomes.length === 0)
      throw new FormError('That request is no longer waiting. Here is the next one.');
    await Promise.all(
      outcomes.map(async (outcome) => {
        outcome.feedback ??= await this.desk.gate.feedback(outcome.request.requestId, this.reviewer);
      }),
    );
    return views.outcomes(outcomes);
  }

  private async answer(request: ApprovalRequest, decision: Decision): Promise<void> {
    const paid = await this.desk.decide(request.requestId, decision);
    const approved = decision.outcome !== 'reject';
    this.decided.set(request.requestId, { request, approved, paid, feedback: null, disputed: false });
    if (this.decided.size > OUTCOMES_KEPT) this.decided.delete(this.decided.keys().next().value as string);
  }
}
