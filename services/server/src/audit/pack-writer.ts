import { Readable } from 'node:stream';
import { type Principal, reaches } from '@gatewatch/core/access/roles';
import { EntryChecker } from '@gatewatch/core/audit/entry-checker';
import { Evidence } from '@gatewatch/core/audit/evidence';
import type { AnyEntry } from '@gatewatch/core/audit/log-entry';
import { type Manifest, PACK_FILES, type PackQuery } from '@gatewatch/core/audit/pack-manifest';
import { PackPeriod } from '@gatewatch/core/audit/pack-period';
import { reportOf } from '@gatewatch/core/audit/report';
import { CONTENT_ERASED } from '@gatewatch/core/records/erased';
import { Injectable } from '@nestjs/common';
import { ZipFile } from 'yazl';
import { Scopes } from '../analytics/scope';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { Log } from '../log';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { Checkpoints } from './checkpoints';
import { logEntryOf, type LogRow, scan } from './log-rows';
import { UndecidedCanaries } from './undecided-canaries';

/** The server hands over a damaged log as it is. Naming the damage is for `verify`, which the operator does not control. */
const leaveToVerify = () => undefined;

const jsonLines = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

@Injectable()
export class PackWriter {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly scopes: Scopes,
    private readonly checkpoints: Checkpoints,
    private readonly canaries: UndecidedCanaries,
    private readonly log: Log,
  ) {}

  /** A zip archive that is written as it is read. If writing fails it ends unfinished, and cannot be opened. */
  async write(
    gate: string,
    query: PackQuery,
    caller: Principal,
  ): Promise<{ manifest: Manifest; zip: Readable }> {
    const { seed = null, sampleSize, others, ...dates } = query;
    // Fails before anything is logged when the server cannot sign.
    const minPosition = (await this.checkpoints.sign()).size;
    const { from, to, timeZone, gates } = await this.scopes.of({ gate, minPosition, ...dates }, caller);
    if (gates.length === 0) throw new Problem(404, 'There is no gate of this name. List them at /v1/gates.');
    const manifest: Manifest = { format: 'gatewatch-evidence-1', gate, from, to, timeZone, seed, sampleSize };
    await this.ledger.record({
      type: 'evidence_pack_made',
      gate,
      actor: caller.name,
      detail: { from, to, seed, sampleSize },
    });

    const { note, verifierKey, size } = await this.checkpoints.sign();
    const period = new PackPeriod(manifest);
    const found = await this.postgres.query<{ requestId: string; lastIndex: number }>(sql('audit/members'), [
      gate,
      period.start,
      period.end,
      size,
    ]);
    const members = new Map(found.map(({ requestId, lastIndex }) => [requestId, lastIndex]));
    const evidence = new Evidence(manifest, members, leaveToVerify);

    const disclosed = (row: LogRow, revealing: boolean): AnyEntry => {
      const entry = logEntryOf(row);
      const { index, hash, leaf } = entry;
      const theirs = row.gate === null ? caller.gates === null : reaches(caller, row.gate);
      if (revealing || !theirs || (others === 'sealed' && row.gate !== gate)) return { index, hash };
      return period.needs({ ...row, at: new Date(row.at).toISOString() }, members)
        ? entry
        : { index, hash, leaf };
    };

    const archive = new ZipFile();
    const zip = archive.outputStream as Readable;
    const add = (name: string, content: () => Iterable<string> | AsyncIterable<string>) =>
      archive.addReadStreamLazy(name, { compressionLevel: 1 }, (provide) => {
        const stream = Readable.from(
          (async function* () {
            yield* content();
          })(),
          { objectMode: false },
        );
        zip.once('close', () => stream.destroy());
        provide(
          null,
          stream.on('error', (error) => {
            this.log.failure('an evidence pack failed', error);
            zip.destroy(error);
          }),
        );
      });
    add(PACK_FILES.manifest, () => [`${JSON.stringify(manifest, null, 2)}\n`]);
    add(PACK_FILES.key, () => [`${verifierKey}\n`]);
    add(PACK_FILES.checkpoint, () => [note]);
    add(PACK_FILES.members, () => [jsonLines([...members])]);
    add(PACK_FILES.log, () => this.logLines(size, disclosed, evidence));
    add(PACK_FILES.population, () => evidence.population.csv());
    add(PACK_FILES.report, () => [reportOf(evidence, note)]);
    archive.end();
    return { manifest, zip };
  }

  private async *logLines(
    size: number,
    disclosed: (row: LogRow, revealing: boolean) => AnyEntry,
    evidence: Evidence,
  ) {
    const checker = new EntryChecker(leaveToVerify);
    for await (const rows of scan(this.postgres.manager, 0, size)) {
      const revealing = await this.canaries.revealingAmong(rows);
      const entries = rows.map((row) => disclosed(row, revealing.has(row.position)));
      for (const entry of entries) evidence.add(checker.open(entry));
      yield jsonLines(entries);
    }
    // Its entry is past the checkpoint, so the pack would show an honest erasure as tampering.
    const later = "SELECT 1 FROM ledger WHERE source = 'gatewatch' AND type = $1 AND position > $2 LIMIT 1";
    if (checker.waiting && (await this.postgres.query(later, [CONTENT_ERASED, size])).length > 0)
      throw new Error('An erasure ran while the pack was being written. Ask for the pack again.');
    evidence.close();
  }
}
