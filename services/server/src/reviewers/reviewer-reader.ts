import type { Principal } from '@gatewatch/core/access/roles';
import type { AnsweredTest, Comparison, GateFilters, ReviewerReport } from '@gatewatch/core/advice/api';
import { operationOf } from '@gatewatch/core/canaries/operations';
import { judgeRota } from '@gatewatch/core/findings/rubber-stamping';
import { timelineOf } from '@gatewatch/core/fold/timeline';
import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import { rate } from '@gatewatch/core/statistics/wilson';
import { Injectable } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import { type Scope, Scopes } from '../analytics/scope';
import { Arming } from '../canaries/arming';
import { feedbackOn } from '../canaries/disputes';
import { EvidenceReader } from '../findings/evidence-reader';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

type ComparisonRow = Record<
  'own' | 'people' | 'decisions' | 'approvals' | 'timedApprovals' | 'tooFast' | 'caught' | 'missed',
  number
> & {
  action: string;
  cardVersion: string;
  medianReadSeconds: number | null;
};

/** With fewer others than this, their figures would be one colleague's, shown to another. */
const FEWEST_TO_HIDE_AMONG = 2;

function sideOf(row: ComparisonRow | undefined): Comparison['own'] {
  const {
    decisions = 0,
    approvals = 0,
    tooFast = 0,
    timedApprovals = 0,
    caught = 0,
    missed = 0,
    medianReadSeconds = null,
  } = row ?? {};
  return {
    decisions,
    approvalRate: rate(approvals, decisions),
    tooFastRate: rate(tooFast, timedApprovals),
    catchRate: rate(caught, caught + missed),
    medianReadSeconds,
  };
}

/** Only what rests on decisions already made. A count of requests or of open tests could give a canary away. */
function decidedOnly(row: MetricsRow): ReviewerReport['metrics'] {
  const {
    decisions,
    approvalRate,
    editShare,
    catchRate,
    missesNotShown,
    falseRejectRate,
    undoRate,
    tooFastRate,
    readSeconds,
  } = row;
  return {
    decisions,
    approvalRate,
    editShare,
    catchRate,
    missesNotShown,
    falseRejectRate,
    undoRate,
    tooFastRate,
    readSeconds,
  };
}

/** One person's record, the same whether they or their lead is looking. */
@Injectable()
export class ReviewerReader {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
    private readonly scopes: Scopes,
    private readonly metrics: MetricsReader,
    private readonly evidence: EvidenceReader,
    private readonly arming: Arming,
  ) {}

  async read(
    gate: string,
    reviewer: string,
    filters: GateFilters,
    caller: Principal,
  ): Promise<ReviewerReport> {
    const rota = await this.scopes.of({ ...filters, gate, reviewer: undefined }, caller);
    const own = await this.scopes.of({ ...filters, gate, reviewer }, caller);
    const [[row], rotas, comparisons, tests, { notice }] = await Promise.all([
      this.metrics.rows(own, []),
      this.evidence.ofRotas(rota),
      this.comparisons(rota, own, caller.role === 'reviewer' ? FEWEST_TO_HIDE_AMONG : 1),
      this.answeredTests(own, reviewer),
      this.arming.status(gate),
    ]);
    const standing = judgeRota(rotas(gate)).standings.find((other) => other.reviewer === reviewer);
    return {
      reviewer,
      // Whether more tests are coming is left out: it would tell the person when to look hard.
      standing: standing
        ? {
            state: standing.state,
            summary: standing.summary,
            catchRate: standing.catchRate,
            gateWide: standing.gateWide,
          }
        : null,
      metrics: decidedOnly(row as MetricsRow),
      comparisons,
      tests,
      notice: notice?.text ?? null,
      reports: rota.gates[0]?.reports ?? [],
    };
  }

  private async comparisons(rota: Scope, own: Scope, fewestOthers: number): Promise<Comparison[]> {
    const rows = await this.clickHouse.query<ComparisonRow>(
      sql('advice/comparisons', { scope: rota.where }),
      { ...rota.parameters, person: own.parameters.reviewer },
    );
    const kindOf = ({ action, cardVersion }: ComparisonRow) => `${action}\n${cardVersion}`;
    const others = new Map(
      rows.filter((row) => !row.own && row.people >= fewestOthers).map((row) => [kindOf(row), row]),
    );
    return rows
      .filter((row) => row.own)
      .map((row) => ({
        action: row.action || null,
        cardVersion: row.cardVersion || null,
        own: sideOf(row),
        others: sideOf(others.get(kindOf(row))),
      }));
  }

  private async answeredTests({ where, parameters }: Scope, reviewer: string): Promise<AnsweredTest[]> {
    const latest = await this.clickHouse.query<RequestKey>(
      sql('advice/answered-tests', { scope: where }),
      parameters,
    );
    const tests: AnsweredTest[] = [];
    for await (const histories of this.ledger.histories(latest)) {
      for (const { requestId, entries } of histories) {
        const timeline = timelineOf(entries);
        const feedback = feedbackOn(timeline, reviewer);
        const at = timeline.decided.find(({ event }) => event.reviewer === reviewer)?.event.at;
        const ruling = operationOf(timeline.operations, 'canary_ruled')?.detail;
        const open = operationOf(timeline.operations, 'canary_disputed') ? 'open' : null;
        if (feedback && at)
          tests.push({
            ...feedback,
            requestId,
            at,
            dispute: ruling ? (ruling.voided ? 'voided' : 'stands') : open,
          });
      }
    }
    return tests;
  }
}
