import type { SentEvent } from '@gatewatch/core/events/schema';
import { CellReader } from '@gatewatch/core/imports/cells';
import { FileCheck, ID_TAKEN } from '@gatewatch/core/imports/file-check';
import { IMPORT_LIMITS, type ImportOptions } from '@gatewatch/core/imports/options';
import { Remarks } from '@gatewatch/core/imports/remarks';
import type { ImportReport } from '@gatewatch/core/imports/report';
import type { Row } from '@gatewatch/core/imports/row';
import { type Item, RowReader, type ZoneOf } from '@gatewatch/core/imports/row-reader';
import { count } from '@gatewatch/core/wording/figures';
import { openSourceFile, type SourceFile } from './source-file';
import { UnusableFile } from './unusable-file';

/** What a check needs to know of the server. */
export interface Surroundings {
  zoneOf: ZoneOf;
  /** The indexes of the events whose id is taken by other content. */
  conflictsOf?(events: SentEvent[]): Promise<number[]>;
  /** Told how many rows have been checked. What it throws ends the check. */
  onChecked?(rows: number): void;
}

const BATCH = { rows: 1000, characters: 2 * 2 ** 20 };

const sizeOf = ({ cells, size }: Row) =>
  size ?? cells.reduce<number>((sum, cell) => sum + (typeof cell === 'string' ? cell.length : 8), 0);

async function* inBatches(rows: AsyncIterable<Row>): AsyncGenerator<Row[]> {
  let [batch, characters] = [[] as Row[], 0];
  for await (const row of rows) {
    characters += sizeOf(row);
    if (batch.push(row) < BATCH.rows && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** One file on its way in. It needs no store, so a command can check a file by itself. */
export class FileImport {
  private readonly cells: CellReader;

  private constructor(
    private readonly file: SourceFile,
    private readonly options: ImportOptions,
    private readonly surroundings: Surroundings,
  ) {
    this.cells = new CellReader(options);
  }

  static async using<Result>(
    path: string,
    options: ImportOptions,
    surroundings: Surroundings,
    work: (fileImport: FileImport) => Promise<Result>,
  ): Promise<Result> {
    const file = await openSourceFile(path, options);
    return work(new FileImport(file, options, surroundings)).finally(() => file.close?.());
  }

  async check(): Promise<ImportReport> {
    const { zoneOf, onChecked } = this.surroundings;
    const check = new FileCheck(this.options, this.cells, zoneOf);
    let seen = 0;
    const rows = this.file.rows(({ number }) =>
      check.remarks.note('Left out as a title, a total or a remark', number),
    );
    for await (const batch of inBatches(rows)) {
      if ((seen += batch.length) > IMPORT_LIMITS.rows) {
        throw new UnusableFile(`The file has over ${count(IMPORT_LIMITS.rows)} rows. Split it.`, 413);
      }
      await this.checkBatch(batch, check);
      onChecked?.(seen);
    }
    if (seen === 0)
      throw new UnusableFile('The file has no rows. It needs a header and a row for each decision.');
    if (this.cells.settle()) return this.check();

    const { about, rivalSheets = [] } = this.file;
    if (rivalSheets.length > 0) {
      const message = `Which sheet should be read: ${[about.sheet, ...rivalSheets].map((name) => `"${name}"`).join(' or ')}?`;
      check.remarks.ask('sheet', { option: 'sheet', message });
    }
    return { ...about, ...check.report() };
  }

  private async checkBatch(batch: Row[], check: FileCheck): Promise<void> {
    const events = batch.flatMap((row) => {
      const item = check.add(row);
      return item && 'type' in item ? { row: row.number, event: item } : [];
    });
    if (events.length === 0) return;
    const conflicts = new Set(await this.surroundings.conflictsOf?.(events.map(({ event }) => event)));
    events.forEach(({ row, event }, index) => {
      if (conflicts.has(index))
        check.remarks.fault({ row, column: 'id', value: event.id, message: ID_TAKEN });
    });
  }

  /** The file's decisions and events, once `check` has found nothing in the way. */
  async *batches(): AsyncGenerator<Item[]> {
    const reader = new RowReader(this.options, this.cells, this.surroundings.zoneOf, new Remarks());
    for await (const batch of inBatches(this.file.rows(() => undefined))) {
      yield batch.map((row) => reader.read(row)).filter((item) => typeof item === 'object');
    }
  }
}
