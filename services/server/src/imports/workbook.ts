import { posix } from 'node:path';
import type { Json } from '@gatewatch/core/events/fields';
import { IMPORT_LIMITS } from '@gatewatch/core/imports/options';
import type { Line } from '@gatewatch/core/imports/table';
import { timeOfSerial } from '@gatewatch/core/imports/times';
import { getFormatDateInfo } from 'numfmt';
import { UnusableFile } from './unusable-file';
import { damaged, XlsxParts } from './xlsx-parts';

type Shows = 'number' | 'date' | 'time';

/** For the parts that are held in memory. A sheet is streamed. */
const HELD_BYTES = 128 * 2 ** 20;
const DAYS_FROM_1900_TO_1904 = 1462;

function shownBy(id: number, pattern: string | undefined): Shows {
  if (pattern === undefined) {
    if ((id >= 18 && id <= 22) || (id >= 45 && id <= 47)) return 'time';
    return id >= 14 && id <= 17 ? 'date' : 'number';
  }
  try {
    const { hours, year, month, day } = getFormatDateInfo(pattern);
    return hours ? 'time' : year || month || day ? 'date' : 'number';
  } catch {
    return 'number';
  }
}

const unescaped = (text: string) =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

const columnOf = (reference: string) =>
  [...reference.replace(/\d+$/, '')].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** An xlsx file whose sheets are read row by row. Dates come out as ISO text without a zone. */
export class Workbook {
  /** The part behind each visible sheet's name. */
  readonly sheets = new Map<string, string>();
  private readonly strings: string[] = [];
  private readonly styles: Shows[] = [];
  private serialShift = 0;

  private constructor(private readonly parts: XlsxParts) {}

  static async open(path: string): Promise<Workbook> {
    const workbook = new Workbook(await XlsxParts.open(path));
    try {
      await workbook.readSheetNames();
      await workbook.readStyles();
      await workbook.readStrings();
      return workbook;
    } catch (error) {
      workbook.close();
      throw error;
    }
  }

  private async readSheetNames(): Promise<void> {
    const targets = new Map<string | undefined, string>();
    await this.parts.visit('xl/_rels/workbook.xml.rels', HELD_BYTES, {
      open: (_, { Id, Target = '' }) => targets.set(Id, posix.resolve('/xl', Target).slice(1)),
    });
    await this.parts.visit('xl/workbook.xml', HELD_BYTES, {
      open: (tag, { name = '', state = 'visible', date1904, ...attributes }) => {
        if (date1904 === '1' || date1904 === 'true') this.serialShift = DAYS_FROM_1900_TO_1904;
        const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
        if (tag === 'sheet' && state === 'visible') this.sheets.set(name, targets.get(id) ?? '');
      },
    });
    if (this.sheets.size === 0) throw damaged('it has no sheet');
  }

  private async readStyles(): Promise<void> {
    const patterns = new Map<string | undefined, string | undefined>();
    let inCellStyles = false;
    await this.parts.visit('xl/styles.xml', HELD_BYTES, {
      open: (tag, { numFmtId, formatCode }) => {
        if (tag === 'numFmt') patterns.set(numFmtId, formatCode);
        if (tag === 'cellXfs') inCellStyles = true;
        if (tag === 'xf' && inCellStyles) this.styles.push(shownBy(Number(numFmtId), patterns.get(numFmtId)));
      },
      close: (tag) => (inCellStyles &&= tag !== 'cellXfs'),
    });
  }

  private async readStrings(): Promise<void> {
    let [text, inText, inPhonetics] = ['', false, false];
    await this.parts.visit('xl/sharedStrings.xml', HELD_BYTES, {
      open(tag) {
        if (tag === 'rPh') inPhonetics = true;
        inText = tag === 't' && !inPhonetics;
      },
      text: (more) => inText && (text += more),
      close: (tag) => {
        inText = false;
        if (tag !== 'si') return;
        this.strings.push(unescaped(text));
        [text, inPhonetics] = ['', false];
      },
    });
  }

  private valueOf(text: string, type = 'n', style = '0'): Json | undefined {
    if (text === '') return undefined;
    if (type === 's') return this.strings[Number(text)];
    if (type === 'b') return text === '1';
    if (type !== 'n') return unescaped(text);
    const [number, shows = 'number'] = [Number(text), this.styles[Number(style)]];
    if (shows === 'number' || !(number >= 0 && number < 1e6)) return number;
    const iso = new Date(timeOfSerial(number + this.serialShift)).toISOString().slice(0, -1);
    if (number < 1) return iso.slice(11);
    return shows === 'date' && Number.isInteger(number) ? iso.slice(0, 10) : iso;
  }

  async *lines(sheet: string): AsyncGenerator<Line> {
    const ready: Line[] = [];
    let line: Line = { number: 0, cells: [] };
    let cell: Record<string, string | undefined> = {};
    let [column, text, inValue, isFormula] = [-1, '', false, false];
    const steps = this.parts.steps(
      this.sheets.get(sheet) ?? '',
      IMPORT_LIMITS.bytes,
      {
        open(tag, attributes) {
          inValue = tag === 'v' || tag === 't';
          if (tag === 'f') isFormula = true;
          if (tag === 'row')
            [line, column] = [{ number: Number(attributes.r ?? line.number + 1), cells: [] }, -1];
          if (tag !== 'c') return;
          [cell, text, isFormula] = [attributes, '', false];
          column = attributes.r ? columnOf(attributes.r) : column + 1;
        },
        text(more) {
          if (inValue && (text += more).length > IMPORT_LIMITS.rowBytes) {
            throw new UnusableFile(
              `Row ${line.number} is over ${IMPORT_LIMITS.rowBytes / 2 ** 20} MiB.`,
              413,
            );
          }
        },
        close: (tag) => {
          inValue = false;
          if (tag === 'row') ready.push(line);
          if (tag !== 'c' || column >= IMPORT_LIMITS.columns) return;
          // A formula that was never calculated has no value to read, and must not pass for an empty cell.
          const uncalculated = isFormula && text === '' && cell.t !== 'str';
          line.cells[column] = uncalculated ? '#UNCALCULATED!' : this.valueOf(text, cell.t, cell.s);
        },
      },
      () => ready.splice(0),
    );
    for await (const lines of steps) yield* lines;
  }

  close(): void {
    this.parts.close();
  }
}
