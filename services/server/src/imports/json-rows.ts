import type { Json } from '@gatewatch/core/events/fields';
import { holdsJson } from '@gatewatch/core/imports/columns';
import { IMPORT_LIMITS, type ImportOptions } from '@gatewatch/core/imports/options';
import type { Row } from '@gatewatch/core/imports/row';
import { JSONParser } from '@streamparser/json';
import { LRUCache } from 'lru-cache';
import { UnusableFile } from './unusable-file';

type Numbered = { number: number; size?: number; value?: unknown; broken?: string };

const REMARK = /^(\/\/|#|```)/;
const WRAPPER =
  /^\{(?:\s*"[^"]*"\s*:\s*(?:"[^"]*"|[\w.-]+|\{[^{}]*\})\s*,)*\s*"(decisions|events|approvals|requests|rows|records|results|items|data)"\s*:\s*\[/;
const DEEPEST_COLUMN = 3;

const isObject = (value: unknown): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const tooLong = (number: number) =>
  new UnusableFile(`Row ${number} is over ${IMPORT_LIMITS.rowBytes / 2 ** 20} MiB.`, 413);

export const looksLikeJson = (start: string): boolean =>
  /^(\{|\[\s*[{\]])/.test(start.replace(/^(\s*(\/\/|#|```).*)*\s*/, ''));

async function* valuesByLine(text: AsyncIterable<string>): AsyncGenerator<Numbered> {
  let number = 0;
  function* parse(lines: string[]): Generator<Numbered> {
    for (const line of lines.map((padded) => padded.trim())) {
      number++;
      if (line === '' || REMARK.test(line)) continue;
      try {
        yield { number, size: line.length, value: JSON.parse(line.endsWith(',') ? line.slice(0, -1) : line) };
      } catch (error) {
        yield { number, broken: `is not valid JSON: ${(error as Error).message}` };
      }
    }
  }
  let rest = '';
  for await (const chunk of text) {
    rest += chunk;
    if (/[\r\n]/.test(chunk)) {
      // A return at the very end may be the first half of a line break.
      const lines = rest.split(/\r?\n|\r(?!$)/);
      rest = lines.pop() ?? '';
      yield* parse(lines);
    }
    if (rest.length > IMPORT_LIMITS.rowBytes) throw tooLong(number + 1);
  }
  yield* parse([rest]);
}

async function* valuesAt(path: string, text: AsyncIterable<string>): AsyncGenerator<Numbered> {
  const parser = new JSONParser({ paths: [path], keepStack: false, separator: '', stringBufferSize: 0 });
  const ready: Numbered[] = [];
  let [number, pending] = [0, 0];
  parser.onValue = ({ value }) => {
    ready.push({ number: ++number, size: pending, value });
    pending = 0;
  };
  const parsing = (step: () => void) => {
    try {
      step();
    } catch (error) {
      throw new UnusableFile(`The file is not valid JSON at row ${number + 1}: ${(error as Error).message}`);
    }
  };
  for await (const chunk of text) {
    if ((pending += chunk.length) > IMPORT_LIMITS.rowBytes) throw tooLong(number + 1);
    parsing(() => parser.write(chunk));
    yield* ready.splice(0);
  }
  parsing(() => parser.end());
}

/** The objects of NDJSON, of an array, or of an array under a key such as "decisions". Nested keys become columns such as `card.version`. */
export async function* jsonRows(
  text: AsyncIterable<string>,
  start: string,
  options: ImportOptions,
): AsyncGenerator<Row> {
  const opening = start.trimStart();
  const key = WRAPPER.exec(opening)?.[1];
  const path = key
    ? `$.${key}.*`
    : opening.startsWith('[')
      ? '$.*'
      : /^\{\s*\n/.test(opening)
        ? '$'
        : undefined;
  const whole = new LRUCache<string, boolean>({
    max: 1000,
    memoMethod: (column) => holdsJson(column, options),
  });

  function flatten(object: Record<string, Json>, prefix: string, depth: number, row: Row): Row {
    for (const [name, cell] of Object.entries(object)) {
      const column = prefix + name;
      if (isObject(cell) && depth < DEEPEST_COLUMN && !whole.memo(column))
        flatten(cell, `${column}.`, depth + 1, row);
      else if (row.columns.push(column) > IMPORT_LIMITS.columns)
        row.broken = `has over ${IMPORT_LIMITS.columns} keys`;
      else row.cells.push(cell);
    }
    return row;
  }

  for await (const { number, size, value, broken = 'is not a JSON object' } of path
    ? valuesAt(path, text)
    : valuesByLine(text)) {
    const row = { number, size, columns: [], cells: [] };
    yield isObject(value) ? flatten(value, '', 1, { ...row, object: value }) : { ...row, broken };
  }
}
