import { pipeline } from 'node:stream';
import { IMPORT_LIMITS, type ImportOptions } from '@gatewatch/core/imports/options';
import { filled, findHeader, HEADER_DEPTH, type Line } from '@gatewatch/core/imports/table';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { UnusableFile } from './unusable-file';

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
};

/** The separator under which the start of a file has the best header. */
export function dialectOf(start: string, options: ImportOptions): Options {
  const candidates = [',', ';', '\t', '|'].map((delimiter) => {
    const records = parseText(start, {
      ...LENIENT,
      delimiter,
      to: HEADER_DEPTH,
      skip_records_with_error: true,
    });
    const { header, score } = findHeader(
      records.map((cells, number) => ({ number, cells })),
      options,
    );
    // Spaces are trimmed only where the header has them too: in a card they are content.
    const ltrim = header?.cells.slice(1).some((cell) => /^ +\S/.test(String(cell))) ?? false;
    return { delimiter, ltrim, score, width: header ? filled(header) : 0 };
  });
  const [best] = candidates.sort((a, b) => b.score - a.score || b.width - a.width);
  return { ...LENIENT, delimiter: best?.delimiter, ltrim: best?.ltrim };
}

const UNCLOSED = 'has a quote that is never closed; close it, and double any quote inside a quoted value';

export async function* csvLines(text: AsyncIterable<string>, dialect: Options): AsyncGenerator<Line> {
  let [number, pending] = [0, 0];
  // The parser's own limit counts only what is in cells, so it would let a row of bare separators grow.
  async function* limited() {
    for await (const chunk of text) {
      if ((pending += chunk.length) > IMPORT_LIMITS.rowBytes) {
        throw new UnusableFile(
          `Row ${number + 1} is over ${IMPORT_LIMITS.rowBytes / 2 ** 20} MiB, or ${UNCLOSED}.`,
          413,
        );
      }
      yield chunk;
    }
  }
  try {
    // The pipeline hands any failure to the parser, and so to this loop.
    for await (const record of pipeline(limited(), parse(dialect), () => undefined)) {
      const cells = record as string[];
      pending = 0;
      // A stray quote that runs on to a later one would swallow the rows between.
      const swallows = (cell: string) =>
        cell.startsWith('"') &&
        /[\r\n]/.test(cell) &&
        cell.split(dialect.delimiter as string).length >= cells.length;
      yield { number: ++number, cells, broken: cells.some(swallows) ? UNCLOSED : undefined };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = `Row ${Number(error.records) + 1}`;
    const isUnclosed = error.code === 'CSV_QUOTE_NOT_CLOSED';
    throw new UnusableFile(isUnclosed ? `${row} ${UNCLOSED}.` : `${row} is not valid CSV: ${error.message}`);
  }
}
