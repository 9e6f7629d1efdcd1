import { type Principal, reaches } from '@gatewatch/core/access/roles';
import type { SentEvent } from '@gatewatch/core/events/schema';
import type { ImportQuery } from '@gatewatch/core/imports/options';
import { type ImportProgress, type ImportReport, isReady } from '@gatewatch/core/imports/report';
import type { Item } from '@gatewatch/core/imports/row-reader';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem';
import { Intake } from '../ingest/intake';
import { Ledger, type Receipt } from '../ledger/ledger';
import { SettingsStore } from '../settings/settings-store';
import { checkFile } from './check-file';
import type { Upload } from './upload';

const BATCHES_IN_FLIGHT = 2;

@Injectable()
export class Importer {
  constructor(
    private readonly intake: Intake,
    private readonly ledger: Ledger,
    private readonly settings: SettingsStore,
  ) {}

  /**
   * Checks the whole file, then stores it unless it has faults or questions or this is a dry run.
   * An import that is cut short leaves whole rows; importing the file again adds the rest.
   */
  async run(
    upload: Upload,
    query: ImportQuery,
    caller: Principal,
    onProgress: (progress: ImportProgress) => void,
  ): Promise<ImportReport> {
    const settingsOf = await this.settings.snapshot();
    const reached = (gate: string) => {
      if (reaches(caller, gate)) return gate;
      throw new Problem(
        403,
        `The file has rows for the gate "${gate}", which is not one of this key's gates.`,
      );
    };
    const surroundings = {
      zoneOf: (gate: string) =>
        (reaches(caller, gate) ? settingsOf(gate)() : this.settings.defaults).timeZone,
      conflictsOf: (events: SentEvent[]) => {
        for (const { gate } of events) reached(gate);
        return this.ledger.conflictsOf(events);
      },
      onChecked: (rows: number) => onProgress({ stage: 'checking', rows }),
    };

    const spool = query.dryRun ? undefined : upload.spool;
    const report = await checkFile(upload.path, query, surroundings, spool);
    for (const { gate } of report.gates) reached(gate);
    if (!spool || !isReady(report)) return report;

    // Logged first, so that no imported entry is ever without a record of who brought it.
    const file = { name: query.name ?? null, sha256: upload.sha256, format: report.format };
    const position = await this.ledger.record(
      ...report.gates.map(({ gate, rows }) => ({
        type: 'imported',
        gate,
        actor: caller.name,
        detail: { ...file, rows },
      })),
    );
    const stored = { accepted: 0, duplicates: 0, position };
    let rows = 0;
    await this.storeAll(spool.batches(), caller, (batch, receipts) => {
      for (const receipt of receipts) {
        stored.accepted += receipt.accepted;
        stored.duplicates += receipt.duplicates;
        stored.position = Math.max(stored.position, receipt.position);
      }
      onProgress({ stage: 'storing', rows: (rows += batch.length), of: report.rows });
    });
    return { ...report, stored };
  }

  /** One batch is read while another commits. A failure ends the shared generator, and so both. */
  private async storeAll(
    batches: AsyncGenerator<Item[]>,
    caller: Principal,
    onStored: (batch: Item[], receipts: Receipt[]) => void,
  ): Promise<void> {
    const work = async () => {
      for await (const batch of batches) {
        const events = batch.filter((item) => 'type' in item);
        const decisions = batch.filter((item) => !('type' in item));
        const receipts = [];
        if (events.length > 0) receipts.push(await this.intake.events(events, caller, 'import'));
        if (decisions.length > 0) receipts.push(await this.intake.decisions(decisions, caller, 'import'));
        onStored(batch, receipts);
      }
    };
    await Promise.all(Array.from({ length: BATCHES_IN_FLIGHT }, work));
  }
}
