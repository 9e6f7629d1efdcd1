import type { Decision } from '../events/decision';
import type { SentEvent } from '../events/schema';
import { count, plural } from '../wording/figures';
import type { Field } from './fields';

/** Something wrong in a file. A row is numbered as a spreadsheet or an editor shows it. */
export interface RowFault {
  row: number;
  column?: string;
  value?: string;
  message: string;
}

/** Something that the file leaves open. `option` is the import option that answers it. */
export type Question = { message: string } & (
  | { option: 'set' | 'map'; field: Field }
  | { option: 'outcome'; word: string }
  | { option: 'date' | 'dateOrder' | 'decimal' | 'sheet' }
);

export interface ColumnSummary {
  name: string;
  field: Field | null;
  example: string | null;
}

export interface ImportReport {
  format: 'csv' | 'json' | 'xlsx';
  /** The sheet that was read and those that could be, for a workbook. */
  sheet?: string;
  sheets?: string[];
  columns: ColumnSummary[];
  /** Rows that hold a decision or an event, whether or not they have faults. */
  rows: number;
  gates: { gate: string; rows: number; firstAt: string; lastAt: string }[];
  outcomes: Record<string, number>;
  /** The first rows, as they would be stored. */
  preview: (Decision | SentEvent)[];
  /** What was assumed or left out. */
  notes: string[];
  questions: Question[];
  /** The first hundred of `faultCount`. */
  faults: RowFault[];
  faultCount: number;
  /** Counts of events. Absent when nothing was stored. */
  stored?: { accepted: number; duplicates: number; position: number };
}

export interface ImportProgress {
  stage: 'checking' | 'storing';
  rows: number;
  /** Known once the file has been checked. */
  of?: number;
}

/** A line of the answer to an import that reports its progress. */
export type ImportMessage = { progress: ImportProgress } | { report: ImportReport } | { problem: string };

export const isReady = ({ questions, faultCount }: ImportReport): boolean =>
  questions.length === 0 && faultCount === 0;

export const describeRowFault = ({ row, column, value, message }: RowFault): string =>
  `row ${row}${column ? `, column ${JSON.stringify(column)}` : ''}: ${value ? `${JSON.stringify(value)} ` : ''}${message}`;

export function describeStored(rows: number, { accepted, duplicates }: NonNullable<ImportReport['stored']>) {
  if (accepted === 0)
    return `Nothing new: all of the file's ${plural(rows, 'row')} had been imported before.`;
  const known = duplicates > 0 ? `; ${count(duplicates)} had been stored before` : '';
  return `Imported ${plural(rows, 'row')} as ${plural(accepted, 'new event')}${known}.`;
}
