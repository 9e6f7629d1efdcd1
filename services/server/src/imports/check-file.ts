import type { SentEvent } from '@gatewatch/core/events/schema';
import { CellReader } from '@gatewatch/core/imports/cells';
import { FileCheck, ID_TAKEN } from '@gatewatch/core/imports/file-check';
import { IMPORT_LIMITS, type ImportOptions } from '@gatewatch/core/imports/options';
import type { ImportReport } from '@gatewatch/core/imports/report';
import type { Row } from '@gatewatch/core/imports/row';
import type { Item, ZoneOf } from '@gatewatch/core/imports/row-reader';
import { count } from '@gatewatch/core/wording/figures';
import { openSourceFile, type SourceFile } from './source-file';
import type { Spool } from './spool';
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

async function findTakenIds(
  batch: Row[],
  items: (Item | undefined)[],
  check: FileCheck,
  { conflictsOf }: Surroundings,
): Promise<void> {
  const events = batch.flatMap(({ number }, index) => {
    const item = items[index];
    return item && 'type' in item ? { row: number, event: item } : [];
  });
  if (events.length === 0) return;
  const conflicts = new Set(await conflictsOf?.(events.map(({ event }) => event)));
  events.forEach(({ row, event }, index) => {
    if (conflicts.has(index)) check.remarks.fault({ row, column: 'id', value: event.id, message: ID_TAKEN });
  });
}

async function readInto(
  check: FileCheck,
  file: SourceFile,
  surroundings: Surroundings,
  spool?: Spool,
): Promise<void> {
  spool?.clear();
  let seen = 0;
  const rows = file.rows(({ number }) =>
    check.remarks.note('Left out as a title, a total or a remark', number),
  );
  for await (const batch of inBatches(rows)) {
    if ((seen += batch.length) > IMPORT_LIMITS.rows) {
      throw new UnusableFile(`The file has over ${count(IMPORT_LIMITS.rows)} rows. Split it.`, 413);
    }
    const items = batch.map((row) => check.add(row));
    await Promise.all([
      spool?.add(items.filter((item) => item !== undefined)),
      findTakenIds(batch, items, check, surroundings),
    ]);
    surroundings.onChecked?.(seen);
  }
  if (seen === 0)
    throw new UnusableFile('The file has no rows. It needs a header and a row for each decision.');
}

/**
 * Reads every row, and leaves the decisions and events in `spool`, to be stored only if the report is ready.
 * It needs no store, so a command can check a file by itself.
 */
export async function checkFile(
  path: string,
  options: ImportOptions,
  surroundings: Surroundings,
  spool?: Spool,
): Promise<ImportReport> {
  const file = await openSourceFile(path, options);
  const cells = new CellReader(options);
  let check: FileCheck;
  try {
    do {
      check = new FileCheck(options, cells, surroundings.zoneOf);
      await readInto(check, file, surroundings, spool);
    } while (cells.settle());
  } finally {
    file.close?.();
  }

  const { about, rivalSheets = [] } = file;
  if (rivalSheets.length > 0) {
    const names = [about.sheet, ...rivalSheets].map((name) => `"${name}"`);
    check.remarks.ask('sheet', {
      option: 'sheet',
      message: `Which sheet should be read: ${names.join(' or ')}?`,
    });
  }
  return { ...about, ...check.report() };
}
