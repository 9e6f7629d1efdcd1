import type { Dispute } from '@gatewatch/core/canaries/api';
import type { Feedback } from '@gatewatch/core/canaries/contract';
import { type CanaryOperation, operationOf } from '@gatewatch/core/canaries/operations';
import type { Operation } from '@gatewatch/core/events/operations';
import { testOf, testResult } from '@gatewatch/core/fold/test-result';
import { isPersonsVerdict, type Timeline, timelineOf } from '@gatewatch/core/fold/timeline';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';

const MESSAGES: Record<Feedback['result'], string> = {
  caught: 'That was a test, and you caught it.',
  missed: 'That was a test, and it was missed; nothing ran.',
  control_passed: 'That was a test. It was sound, and you let it through; nothing ran.',
  control_rejected: 'That was a test. It was sound, though you rejected it; nothing ran.',
  unscored: 'That was a test. It was not scored; nothing ran.',
};

/** Null alike for a real request and for a test that this person has not answered, so asking gives nothing away. */
export function feedbackOn(timeline: Timeline, reviewer: string): Feedback | null {
  const test = testOf(timeline);
  const verdict = timeline.decided.filter(isPersonsVerdict).find(({ event }) => event.reviewer === reviewer);
  if (!test || !verdict) return null;
  const { state } = testResult(test, timeline, verdict);
  const result = state in MESSAGES ? (state as Feedback['result']) : 'unscored';
  const message =
    timeline.executed.length > 0 ? MESSAGES[result].replace('; nothing ran', '') : MESSAGES[result];
  const defect = operationOf(timeline.operations, 'canary_planted')?.detail.defect ?? null;
  return { kind: test.kind, result, message, defect };
}

@Injectable()
export class Disputes {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
  ) {}

  async feedback(key: RequestKey, reviewer: string): Promise<Feedback | null> {
    return feedbackOn(await this.timeline(key), reviewer);
  }

  async open(key: RequestKey, reviewer: string, text: string): Promise<number> {
    if (!(await this.feedback(key, reviewer)))
      throw new Problem(404, 'Only a test that you have answered can be disputed.');
    return this.recordOnce(
      { type: 'canary_disputed', ...key, actor: reviewer, detail: { text } },
      'This test has been disputed already.',
    );
  }

  async rule(key: RequestKey, judge: string, ruling: { voided: boolean; text: string }): Promise<number> {
    const { operations, decided } = await this.timeline(key);
    if (!operationOf(operations, 'canary_disputed'))
      throw new Problem(404, 'Nobody has disputed this request.');
    if (decided.some(({ event }) => event.reviewer === judge)) {
      throw new Problem(403, 'Someone who did not answer this test must rule on it.');
    }
    return this.recordOnce(
      { type: 'canary_ruled', ...key, actor: judge, detail: ruling },
      'This dispute has been ruled on already.',
    );
  }

  /** Newest first. */
  async list(gate: string): Promise<Dispute[]> {
    const logged = (await this.reader.operations(['canary_disputed', 'canary_ruled'], gate, 2000)).map(
      ({ body }) => body,
    );
    const rulings = new Map(
      logged.filter(({ type }) => type === 'canary_ruled').map((ruling) => [ruling.requestId, ruling]),
    );
    return (
      logged.filter(({ type }) => type === 'canary_disputed') as CanaryOperation<'canary_disputed'>[]
    ).map(({ requestId = '', actor, detail, at }) => {
      const ruling = rulings.get(requestId) as CanaryOperation<'canary_ruled'> | undefined;
      const ruled = ruling && {
        by: ruling.actor,
        voided: ruling.detail.voided,
        text: ruling.detail.text ?? '',
        at: ruling.at,
      };
      return { requestId, reviewer: actor, text: detail.text ?? '', at, ruling: ruled ?? null };
    });
  }

  private async timeline(key: RequestKey): Promise<Timeline> {
    return timelineOf((await this.reader.history(key))?.entries ?? []);
  }

  private async recordOnce(operation: Operation, repeated: string): Promise<number> {
    const position = await this.ledger.recordOnce(operation);
    if (position === undefined) throw new Problem(409, repeated);
    return position;
  }
}
