import type { ActionReport, Lessons, WhatIf } from '@gatewatch/core/advice/api';
import { adviseOn } from '@gatewatch/core/advice/graduation';
import { UNDO_WINDOW } from '@gatewatch/core/fold/aftermath';
import { rate } from '@gatewatch/core/statistics/wilson';
import { addDays, daysIn, HOUR, SECOND } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import { during, type Scope } from '../analytics/scope';
import { Clock } from '../clock';
import { CommonTexts } from '../findings/common-texts';
import { EvidenceReader } from '../findings/evidence-reader';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

type ActionRow = Record<
  | 'reversible'
  | 'movesMoney'
  | 'runsNow'
  | 'undoneNow'
  | 'runsBefore'
  | 'undoneBefore'
  | 'reviewed'
  | 'wrong',
  number
> & {
  action: string;
  currencies: string[];
};

type WhatIfRow = Record<
  | `${'removed' | 'rejected' | 'edited'}${'Requests' | 'Amount'}`
  | 'gatedRequests'
  | 'notComparable'
  | 'freedMs',
  number
>;

const cents = (amount: number): number => Math.round(amount * 100) / 100;

/** What to gate, and what the agent gets wrong. */
@Injectable()
export class ActionsReader {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly metrics: MetricsReader,
    private readonly evidence: EvidenceReader,
    private readonly texts: CommonTexts,
    private readonly settings: SettingsStore,
    private readonly clock: Clock,
  ) {}

  async actions(gate: string, scope: Scope): Promise<ActionReport[]> {
    const withEarlier = during(
      scope,
      addDays(scope.from, -Math.min(365, daysIn(scope.from, scope.to))),
      scope.to,
    );
    const [rows, extras, settingsOf] = await Promise.all([
      this.metrics.rows(scope, ['action']),
      this.clickHouse.query<ActionRow>(sql('advice/actions', { scope: scope.where }), {
        ...withEarlier.parameters,
        windowFrom: scope.from,
        matureBefore: this.clock.now() - UNDO_WINDOW,
        undoSeconds: UNDO_WINDOW / SECOND,
      }),
      this.settings.of(gate),
    ]);
    const extraOf = new Map(extras.map((extra) => [extra.action, extra]));
    return rows.flatMap((metrics) => {
      const extra = metrics.group.action ? extraOf.get(metrics.group.action) : undefined;
      if (!extra) return [];
      const { action } = extra;
      const evidence = {
        action,
        metrics,
        reversible: Boolean(extra.reversible),
        movesMoney: Boolean(extra.movesMoney),
        unattendedUndo: {
          now: rate(extra.undoneNow, extra.runsNow),
          before: rate(extra.undoneBefore, extra.runsBefore),
        },
        unattendedErrors: rate(extra.wrong, extra.reviewed),
      };
      return {
        action,
        metrics,
        advice: adviseOn(evidence, settingsOf(action)),
        currencies: extra.currencies.map((currency) => currency || null),
      };
    });
  }

  async whatIf({ where, parameters }: Scope, ceiling: number, currency = ''): Promise<WhatIf> {
    const [row] = (await this.clickHouse.query(sql('advice/what-if', { scope: where }), {
      ...parameters,
      ceiling,
      currency,
    })) as [WhatIfRow];
    return {
      cardsRemoved: rate(row.removedRequests, row.gatedRequests),
      hoursFreed: row.freedMs / HOUR,
      rejected: { requests: row.rejectedRequests, amount: cents(row.rejectedAmount) },
      edited: { requests: row.editedRequests, amount: cents(row.editedAmount) },
      amount: cents(row.removedAmount),
      notComparable: row.notComparable,
    };
  }

  async lessons(scope: Scope): Promise<Lessons> {
    const [rejections, edited, unverified] = await Promise.all([
      this.evidence.rejections(scope),
      this.texts.of(scope, 'editedFields', 10),
      this.texts.of(scope, 'unverified', 10),
    ]);
    return {
      rejections: rejections.map(({ gate: _gate, ...group }) => group),
      editedFields: edited.map(({ text, rows }) => ({ field: text, edits: rows })),
      unverified: unverified.map(({ text, rows }) => ({ text, cards: rows })),
    };
  }
}
