import type { History } from '@gatewatch/core/events/operations';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { withinCoverage } from '@gatewatch/core/records/exception-kinds';
import { REJECTION_STANDS } from '@gatewatch/core/records/payloads';
import type { RequestSummary } from '@gatewatch/core/records/request-list';
import { disclose, type Disclosed, summaryOf } from '@gatewatch/core/records/summary';
import { Injectable } from '@nestjs/common';
import type { RequestKey } from '../ledger/ledger-reader';
import { askingOf, SearchKeyStore } from '../rollup/search-key';
import { SettingsStore } from '../settings/settings-store';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';

/** A request as a reader may see it. */
export interface Found extends Disclosed {
  summary: RequestSummary;
  /** The request in which the same payload had been rejected. */
  rejectedId?: string;
}

/** Reads requests from their entries in the ledger, so that what is shown is what the proofs cover. */
@Injectable()
export class Summaries {
  constructor(
    private readonly postgres: Postgres,
    private readonly searchKey: SearchKeyStore,
    private readonly settings: SettingsStore,
  ) {}

  async of(histories: History[], gates: GateSummary[]): Promise<Found[]> {
    const settingsOf = await this.settings.snapshot();
    const reports = new Map(gates.map((gate) => [gate.gate, gate.reports]));
    const disclosed = histories.flatMap((history) => disclose(history, settingsOf(history.gate)) ?? []);
    const rejections = await this.rejectionsBefore(
      disclosed.filter(({ request }) => request.status === 'approved'),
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

  private async rejectionsBefore(approved: Disclosed[]): Promise<Map<string, string>> {
    if (approved.length === 0) return new Map();
    const key = await this.searchKey.key();
    const rows = await this.postgres.query<RequestKey & { rejectedId: string }>(
      sql('records/rejected-before'),
      [JSON.stringify(approved.map((request) => askingOf(request, key))), REJECTION_STANDS],
    );
    return new Map(rows.map(({ gate, requestId, rejectedId }) => [`${gate}\n${requestId}`, rejectedId]));
  }
}
