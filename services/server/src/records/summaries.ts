import type { History } from '@gatewatch/core/events/operations';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { withinCoverage } from '@gatewatch/core/records/exception-kinds';
import { REJECTION_STANDS } from '@gatewatch/core/records/payloads';
import type { RequestSummary } from '@gatewatch/core/records/request-list';
import { disclose, type Disclosed, summaryOf } from '@gatewatch/core/records/summary';
import { Injectable } from '@nestjs/common';
import type { RequestKey } from '../ledger/ledger-reader';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** A request as a reader may see it. */
export interface Found extends Disclosed {
  summary: RequestSummary;
  /** The request in which the same payload had been rejected. */
  rejectedId?: string;
}

const IDS_AT_ONCE = 1000;
const AMONG = 'requestId IN {requestIds:Array(String)}';

/** Reads requests from their entries in the ledger, so that what is shown is what the proofs cover. */
@Injectable()
export class Summaries {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly settings: SettingsStore,
  ) {}

  async of(histories: History[], gates: GateSummary[]): Promise<Found[]> {
    const settingsOf = await this.settings.snapshot();
    const reports = new Map(gates.map((gate) => [gate.gate, gate.reports]));
    const disclosed = histories.flatMap((history) => disclose(history, settingsOf(history.gate)) ?? []);
    const rejections = await this.rejectionsBefore(
      disclosed.filter(({ request }) => request.status === 'approved' && !request.testKind),
    );
    return disclosed.map((request) => {
      const summary = summaryOf(request);
      const rejectedId = rejections.get(`${request.gate}\n${request.requestId}`);
      summary.exceptions = withinCoverage(
        summary.exceptions,
        summary.status,
        reports.get(request.gate) ?? [],
      );
      if (rejectedId !== undefined) summary.exceptions.push('approved_after_rejection');
      return { ...request, summary, rejectedId };
    });
  }

  private async rejectionsBefore(approved: RequestKey[]): Promise<Map<string, string>> {
    const rejections = new Map<string, string>();
    for (let start = 0; start < approved.length; start += IDS_AT_ONCE) {
      const keys = approved.slice(start, start + IDS_AT_ONCE);
      const rows = await this.clickHouse.query<RequestKey & { rejectedId: string }>(
        sql('records/asked-again', { among: AMONG, rejectedAmong: 'true' }),
        {
          gates: [...new Set(keys.map(({ gate }) => gate))],
          requestIds: keys.map(({ requestId }) => requestId),
          rejectionStands: REJECTION_STANDS,
        },
      );
      for (const { gate, requestId, rejectedId } of rows) rejections.set(`${gate}\n${requestId}`, rejectedId);
    }
    return rejections;
  }
}
