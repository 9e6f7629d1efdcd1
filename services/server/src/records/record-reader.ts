import type { Principal } from '@gatewatch/core/access/roles';
import { EntryChecker, nameOf } from '@gatewatch/core/audit/entry-checker';
import { hexToBase64 } from '@gatewatch/core/audit/log-entry';
import { requestOf, timelineOf } from '@gatewatch/core/fold/timeline';
import { inclusionRanges, rootOfInclusion } from '@gatewatch/core/log/proofs';
import { recordContent } from '@gatewatch/core/records/record-content';
import type { EarlierAttempt, RecordProof, RequestRecord } from '@gatewatch/core/records/request-record';
import { disclose, summaryOf } from '@gatewatch/core/records/summary';
import { Injectable } from '@nestjs/common';
import { Gates } from '../analytics/gates';
import { Checkpoints } from '../audit/checkpoints';
import { logEntryOf, rowsOf } from '../audit/log-rows';
import { Problem } from '../http/problem';
import { LedgerReader, type RequestKey } from '../ledger/ledger-reader';
import { SettingsStore } from '../settings/settings-store';
import { Postgres } from '../stores/postgres';
import { type Found, Summaries } from './summaries';

@Injectable()
export class RecordReader {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: LedgerReader,
    private readonly gates: Gates,
    private readonly settings: SettingsStore,
    private readonly summaries: Summaries,
    private readonly checkpoints: Checkpoints,
  ) {}

  async read(key: RequestKey, caller: Principal): Promise<RequestRecord> {
    const history = await this.ledger.history(key);
    const [found] = await this.summaries.of(
      history ? [history] : [],
      await this.gates.visibleTo(caller, key.gate),
    );
    if (!found)
      throw new Problem(404, 'This gate has no request with this id. Search for it at /v1/requests.');
    return {
      ...found.summary,
      ...recordContent(found.entries),
      earlier: await this.earlierAttempt(found),
      proof: await this.prove(found),
    };
  }

  private async earlierAttempt({ gate, entries, rejectedId }: Found): Promise<EarlierAttempt | null> {
    const requestId = rejectedId ?? requestOf(timelineOf(entries))?.event.supersedes;
    const history = requestId === undefined ? undefined : await this.ledger.history({ gate, requestId });
    const earlier = history && disclose(history, await this.settings.of(gate));
    if (!earlier) return null;
    const { at, action, status } = summaryOf(earlier);
    return {
      requestId: earlier.requestId,
      at,
      action,
      status,
      payload: recordContent(earlier.entries).payload,
    };
  }

  private async prove(found: Found): Promise<RecordProof> {
    const shown = new Set(found.entries.map(({ position }) => position));
    const rows = await rowsOf(this.postgres.manager, found);
    const faults: string[] = [];
    const signed = await this.checkpoints.sign().catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
      faults.push(error.message);
    });
    if (!signed) return { checkpoint: null, entries: [], faults };

    const checker = new EntryChecker((fault) => faults.push(fault));
    const entries = rows.map(logEntryOf);
    const paths = await this.checkpoints.hashesOf(
      entries.map(({ index }) => inclusionRanges(index, signed.size)),
    );
    const proven = entries.map((entry, number) => {
      const { index, hash, leaf } = checker.open(entry);
      const path = paths[number] ?? [];
      if (rootOfInclusion(hash, index, signed.size, path) !== signed.root)
        faults.push(`${nameOf(index, leaf)} does not lead to the signed root.`);
      return { ...entry, path: path.map(hexToBase64) };
    });
    checker.finish();
    return { checkpoint: signed.note, entries: proven.filter(({ index }) => shown.has(index + 1)), faults };
  }
}
