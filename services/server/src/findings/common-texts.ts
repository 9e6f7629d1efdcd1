import { foldRequest } from '@gatewatch/core/fold/fold';
import { DEFAULT_SETTINGS } from '@gatewatch/core/settings/gate-settings';
import { Injectable } from '@nestjs/common';
import { gatesReporting, type Scope } from '../analytics/scope';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { textKey } from '../rollup/fact-rows';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

interface Counted extends RequestKey {
  key: string;
  rows: number;
  firstDay: string;
  lastDay: string;
}

/** ClickHouse counts edited fields and unverified lines by hash. This puts the words back, from the ledger. */
@Injectable()
export class CommonTexts {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
  ) {}

  async of(
    scope: Scope,
    column: 'editedFields' | 'unverified',
    most: number,
  ): Promise<(Counted & { text: string })[]> {
    if (column === 'unverified' && gatesReporting(scope, 'unverified').length === 0) return [];
    const where = column === 'unverified' ? `${scope.where} AND lead AND gated = 1` : scope.where;
    const counted = await this.clickHouse.query<Counted>(
      sql('findings/commonest-texts', { column, scope: where }),
      { ...scope.parameters, most },
    );
    const texts = new Map<string, string>();
    for await (const histories of this.ledger.histories(counted)) {
      const reviews = histories.flatMap(
        ({ entries }) => foldRequest(entries, () => DEFAULT_SETTINGS).reviews,
      );
      for (const text of reviews.flatMap((review) => review[column] ?? [])) texts.set(textKey(text), text);
    }
    return counted.flatMap((row) => {
      const text = texts.get(row.key);
      return text === undefined ? [] : { ...row, text };
    });
  }
}
