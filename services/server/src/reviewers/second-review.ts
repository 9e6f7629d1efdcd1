import type { Principal } from '@gatewatch/core/access/roles';
import type { SecondReviewQueue } from '@gatewatch/core/advice/api';
import type { History } from '@gatewatch/core/events/operations';
import { SECOND_REVIEW } from '@gatewatch/core/fold/aftermath';
import { cardSeen } from '@gatewatch/core/fold/reading';
import { isPersonsVerdict, requestOf, timelineOf } from '@gatewatch/core/fold/timeline';
import { rate } from '@gatewatch/core/statistics/wilson';
import { Injectable } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import { NOBODY, type Scope } from '../analytics/scope';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { People } from '../rollup/people';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** The card and what was let through, and nothing of who did so or how. */
function blindView({ requestId, entries }: History): SecondReviewQueue['next'] {
  const timeline = timelineOf(entries);
  const { action = null, payload, facts } = requestOf(timeline)?.event ?? {};
  const verdict = timeline.decided.filter(isPersonsVerdict).at(-1);
  const card = cardSeen(timeline, verdict?.event.reviewer, verdict?.time) ?? null;
  return { requestId, action, card, payload: verdict?.event.editedPayload ?? payload, facts };
}

/** A random sample of what was let through, judged again by someone who had no part in it. */
@Injectable()
export class SecondReview {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
    private readonly metrics: MetricsReader,
    private readonly people: People,
    private readonly settings: SettingsStore,
  ) {}

  async queue(gate: string, scope: Scope, caller: Principal): Promise<SecondReviewQueue> {
    const [[first], [all], settingsOf] = await Promise.all([
      this.front(gate, scope, caller),
      this.metrics.sums(scope, []),
      this.settings.of(gate),
    ]);
    const history = first && (await this.reader.history({ gate, requestId: first.requestId }));
    return {
      waiting: first?.waiting ?? 0,
      next: history ? blindView(history) : null,
      errorRate: rate(all?.sums.secondReviewErrors ?? 0, all?.sums.secondReviews ?? 0),
      toleratedErrorRate: settingsOf(scope.filters.action).toleratedErrorRate,
    };
  }

  /** Only the front of the queue can be judged. Picking requests by hand would end the randomness. */
  async judge(
    gate: string,
    requestId: string,
    scope: Scope,
    caller: Principal,
    detail: { verdict: string; note?: string },
  ): Promise<number> {
    const isNext = (await this.front(gate, scope, caller)).some((waiting) => waiting.requestId === requestId);
    const position =
      isNext &&
      (await this.ledger.recordOnce({ type: SECOND_REVIEW, gate, requestId, actor: caller.name, detail }));
    if (!position)
      throw new Problem(
        409,
        'This request is not waiting for you: it is judged already, your own, or not next in the sample.',
      );
    return position;
  }

  private async front(
    gate: string,
    scope: Scope,
    { name }: Principal,
  ): Promise<{ requestId: string; waiting: number }[]> {
    const { secondReviewSeed: seed, secondReviewShare: share } = (await this.settings.of(gate))();
    const person = (await this.people.keysOf([name])).get(name) ?? NOBODY;
    return this.clickHouse.query(sql('advice/second-review-sample', { scope: scope.where }), {
      ...scope.parameters,
      seed,
      share,
      person,
    });
  }
}
