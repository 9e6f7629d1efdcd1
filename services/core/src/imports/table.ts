import type { Json } from '../events/fields';
import { headerScore } from './columns';
import type { ImportOptions } from './options';
import { isBlank, type Row } from './row';

/** A row of a sheet or of delimited text, before its header is known. */
export interface Line {
  number: number;
  cells: (Json | undefined)[];
  broken?: string;
}

/** How far down a header is looked for. */
export const HEADER_DEPTH = 50;

export const filled = ({ cells }: Line): number => cells.filter((cell) => !isBlank(cell)).length;

/** Of the lines that are nearly as wide as any, the first that names the most fields. */
export function findHeader(lines: Line[], options: ImportOptions): { header?: Line; score: number } {
  const widest = Math.max(1, ...lines.map(filled));
  let best: { header?: Line; score: number } = { score: 0 };
  for (const line of lines) {
    const score = headerScore(line.cells, options);
    if (score < 2 && filled(line) < widest) continue;
    if (!best.header || score > Math.max(best.score, 1)) best = { header: line, score };
  }
  return best;
}

const REMARK = /^\s*(```|#\s|((grand |sub)?totals?|sum|source|notes?|(exported|generated)( \w+)?)\b)/i;
const UNIT = /^([([]\D{1,12}[)\]]|\p{Sc}|%|[A-Z]{3}|m?s|sec(ond)?s?)$/u;

/** Whether a line under the header is a total, a footnote, a row of units or the header again. */
function isRemark(line: Line, header: Line, width: number): boolean {
  if (line.cells.every((cell, index) => (cell ?? '') === (header.cells[index] ?? ''))) return true;
  const isFirst = line.number === header.number + 1;
  if (!isFirst && !REMARK.test(String(line.cells.find((cell) => !isBlank(cell))))) return false;
  const cells = line.cells.filter((cell) => !isBlank(cell)).map(String);
  const [first = '', ...rest] = cells;
  if (REMARK.test(first) && cells.length < width) return rest.every((cell) => !/\p{L}{4}/u.test(cell));
  return isFirst && cells.every((cell) => UNIT.test(cell.trim()));
}

/** The rows under a table's header, without empty rows. Titles and remarks are told to `onRemark`. */
export async function* rowsOfTable(
  lines: AsyncIterable<Line>,
  options: ImportOptions,
  onRemark: (line: Line) => void,
): AsyncGenerator<Row> {
  const iterator = lines[Symbol.asyncIterator]();
  try {
    const top = await topOf(iterator);
    const { header } = findHeader(top, options);
    if (!header) return;
    const columns = Array.from(header.cells, (cell) => String(cell ?? '').trim());
    const width = filled(header);
    const waiting = top.slice(top.indexOf(header) + 1);
    for (const title of top.slice(0, top.indexOf(header))) onRemark(title);
    for (;;) {
      const line = waiting.shift() ?? ((await iterator.next()).value as Line | undefined);
      if (!line) return;
      if (line.cells.every(isBlank)) continue;
      if (isRemark(line, header, width)) onRemark(line);
      else yield { number: line.number, cells: line.cells, broken: line.broken, columns };
    }
  } finally {
    await iterator.return?.();
  }
}

/** The first lines that hold anything. */
export async function topOf(lines: AsyncIterator<Line>): Promise<Line[]> {
  const top: Line[] = [];
  while (top.length < HEADER_DEPTH) {
    const next = await lines.next();
    if (next.done) break;
    if (filled(next.value) > 0) top.push(next.value);
  }
  return top;
}
