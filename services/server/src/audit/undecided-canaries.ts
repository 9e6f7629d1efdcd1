import { CONTENT_ERASED } from '@gatewatch/core/records/erased';
import { disclose } from '@gatewatch/core/records/summary';
import { Injectable } from '@nestjs/common';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { SettingsStore } from '../settings/settings-store';
import type { LogRow } from './log-rows';

@Injectable()
export class UndecidedCanaries {
  constructor(
    private readonly ledger: LedgerReader,
    private readonly settings: SettingsStore,
  ) {}

  /** The positions of those among the rows that would show a reader which request is a test. */
  async revealingAmong(rows: LogRow[]): Promise<Set<number>> {
    const suspects = rows.filter(
      ({ source, requestId, type }) =>
        source === 'gatewatch' && requestId !== null && type !== CONTENT_ERASED,
    );
    const revealing = new Set(suspects.map(({ position }) => position));
    if (suspects.length === 0) return revealing;
    const settingsOf = await this.settings.snapshot();
    for await (const histories of this.ledger.histories(suspects as RequestKey[])) {
      for (const history of histories) {
        const entries = disclose(history, settingsOf(history.gate))?.entries ?? [];
        for (const { position } of entries) revealing.delete(position);
      }
    }
    return revealing;
  }
}
