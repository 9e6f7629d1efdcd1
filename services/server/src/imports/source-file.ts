import { open } from 'node:fs/promises';
import type { ImportOptions } from '@gatewatch/core/imports/options';
import type { ImportReport } from '@gatewatch/core/imports/report';
import type { Row } from '@gatewatch/core/imports/row';
import { findHeader, type Line, rowsOfTable, topOf } from '@gatewatch/core/imports/table';
import { csvLines, dialectOf } from './csv-lines';
import { jsonRows, looksLikeJson } from './json-rows';
import { textOf } from './text';
import { UnusableFile } from './unusable-file';
import { Workbook } from './workbook';

/** A file that can be read from its first row any number of times. */
export interface SourceFile {
  about: Pick<ImportReport, 'format' | 'sheet' | 'sheets'>;
  /** Sheets that look as much like decisions as the one that is read, when the user has not chosen. */
  rivalSheets?: string[];
  rows(onRemark: (line: Line) => void): AsyncIterable<Row>;
  close?(): void;
}

const ZIP_SIGNATURE = 'PK\x03\x04';
/** A sheet whose header names this many fields holds data, and is never passed over in silence. */
const FIELDS_OF_DATA = 3;

async function isZip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return buffer.toString('latin1') === ZIP_SIGNATURE;
}

async function sheetsWithData(workbook: Workbook, options: ImportOptions): Promise<string[]> {
  const scored = [];
  for (const sheet of workbook.sheets.keys()) {
    const lines = workbook.lines(sheet);
    const { header, score } = findHeader(await topOf(lines), options);
    await lines.return(undefined);
    if (header) scored.push({ sheet, score });
  }
  const enough = Math.min(FIELDS_OF_DATA, Math.max(...scored.map(({ score }) => score)));
  return scored.filter(({ score }) => score >= enough).map(({ sheet }) => sheet);
}

async function openWorkbook(path: string, options: ImportOptions): Promise<SourceFile> {
  const workbook = await Workbook.open(path);
  try {
    const sheets = [...workbook.sheets.keys()];
    if (options.sheet !== undefined && !sheets.includes(options.sheet)) {
      throw new UnusableFile(`The workbook has no sheet "${options.sheet}". It has: ${sheets.join(', ')}.`);
    }
    const [sheet = '', ...rivalSheets] = options.sheet
      ? [options.sheet]
      : await sheetsWithData(workbook, options);
    return {
      about: { format: 'xlsx', sheet, sheets },
      rivalSheets,
      rows: (onRemark) => rowsOfTable(workbook.lines(sheet), options, onRemark),
      close: () => workbook.close(),
    };
  } catch (error) {
    workbook.close();
    throw error;
  }
}

/** The format is told by the content, whatever the file is called. */
export async function openSourceFile(path: string, options: ImportOptions): Promise<SourceFile> {
  if (await isZip(path)) return openWorkbook(path, options);
  const text = () => textOf(path, options.encoding);
  let start = '';
  for await (start of text()) break;
  if (looksLikeJson(start))
    return { about: { format: 'json' }, rows: () => jsonRows(text(), start, options) };
  const dialect = dialectOf(start, options);
  return {
    about: { format: 'csv' },
    rows: (onRemark) => rowsOfTable(csvLines(text(), dialect), options, onRemark),
  };
}
