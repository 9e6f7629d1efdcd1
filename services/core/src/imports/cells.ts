import type { Json } from '../events/fields';
import { type Field, FIELDS, unitOf } from './fields';
import { Habit } from './habit';
import { currencyOf, type DecimalMark, type Quantity, readQuantity } from './numbers';
import type { ImportOptions } from './options';
import { isBlank, Unreadable } from './row';
import { type DateOrder, Moment, readMoment } from './times';
import { flagOf } from './words';

export type Value = Json | Moment | Quantity;

const NOTHING = /^(n\/a|N\/A|null|NULL|NaN|None|\\N|[-–—])$/;
const SPREADSHEET_ERROR = /^#(N\/A|NAME\?|[A-Z/0]+!)$/;
const ROUNDED_ID = /^\d(\.\d+)?E\+\d+$/;
const UNITS: Partial<Record<Field, RegExp>> = { readSeconds: /^s(ec(ond)?s?)?$/i, readMs: /^ms$/i };

function parseJson(text: string): Json | Unreadable {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return new Unreadable('starts like JSON but is not valid JSON');
  }
}

const startsLikeJson = (text: string) => /^(\{\s*["}]|\[\s*["{[\]\d])/.test(text);

/** Reads cells as their field's kind. It lasts for a whole import, and keeps what the file showed of its habits. */
export class CellReader {
  readonly dateOrder: Habit<DateOrder>;
  /** By column: a file may hold typed amounts beside measured times. */
  readonly decimals = new Map<string, Habit<DecimalMark>>();

  constructor(private readonly options: ImportOptions) {
    this.dateOrder = new Habit(options.dateOrder);
  }

  /** True when the file showed how to read values that were ambiguous, and must be read again. */
  settle(): boolean {
    return [this.dateOrder, ...this.decimals.values()].map((habit) => habit.settle()).includes(true);
  }

  /** Undefined for a cell that says nothing. */
  read(field: Field, column: string, cell: Json | undefined): Value | Unreadable | undefined {
    if (isBlank(cell)) return undefined;
    const { kind } = FIELDS[field];
    if (kind === 'json' && typeof cell !== 'string') return cell;
    if (typeof cell === 'object') return kind === 'list' ? cell : new Unreadable('is not a single value');
    if (kind === 'text') return String(cell);
    if (typeof cell === 'number') {
      if (Math.abs(cell) > Number.MAX_SAFE_INTEGER)
        return new Unreadable('has too many digits; save it as text');
      if (kind === 'number') return cell;
      if (kind === 'amount') return { value: cell, unit: currencyOf(unitOf(column) ?? '') };
    }

    const text = String(cell).trim();
    if (NOTHING.test(text)) return undefined;
    if (SPREADSHEET_ERROR.test(text))
      return new Unreadable("is a spreadsheet's error; mend or clear the cell");
    switch (kind) {
      case 'id':
        return ROUNDED_ID.test(text)
          ? new Unreadable('was rounded by a spreadsheet; save the ids as text')
          : text;
      case 'name':
        return /^[ -~]*$/.test(text) ? text : text.normalize('NFC').replaceAll('\u00a0', ' ');
      case 'word':
        return field === 'outcome' ? text : text.toLowerCase().replace(/[ -]+/g, '_');
      case 'flag':
        return flagOf(text) ?? new Unreadable('is neither yes nor no');
      case 'clock':
        return text;
      case 'time':
        return this.moment(column, text);
      case 'json':
        return startsLikeJson(text) ? parseJson(text) : text;
      case 'list':
        return startsLikeJson(text)
          ? parseJson(text)
          : text.split(/[,;|\n]/).flatMap((item) => item.trim() || []);
      default:
        return this.quantity(field, column, text);
    }
  }

  moment(column: string, text: string): Moment | Unreadable {
    const moment = readMoment(text, this.dateOrder);
    const isUtc = moment instanceof Moment && moment.form === 'wall' && unitOf(column) === 'UTC';
    return isUtc ? new Moment(moment.time, 'instant') : moment;
  }

  private quantity(field: Field, column: string, text: string): Quantity | number | Unreadable {
    const habit = this.decimals.get(column) ?? new Habit(this.options.decimal);
    this.decimals.set(column, habit);
    const quantity = readQuantity(text, habit);
    if (quantity instanceof Unreadable) return quantity;
    const { value, unit } = quantity;
    const foreign = () => new Unreadable(`is not a number: "${unit}" is not a unit of ${field}`);
    if (field !== 'amount') return !unit || UNITS[field]?.test(unit) ? value : foreign();
    const currency = currencyOf(unit ?? unitOf(column) ?? '');
    return unit && !currency ? foreign() : { value, unit: currency };
  }
}
