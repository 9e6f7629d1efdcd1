import { Habit } from './habit';
import { Unreadable } from './row';

export type DecimalMark = 'point' | 'comma';

export interface Quantity {
  value: number;
  /** A currency's code or sign, or any other unit written beside the number. */
  unit?: string;
}

const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|[A-Za-z]{1,7}`;
const QUANTITY = new RegExp(
  String.raw`^(\()?([+-])? ?(${UNIT})? ?([+-])?([.,]?\d[\d.,' ]*?)([eE][+-]?\d+)?(-)? ?(${UNIT})?(\))?$`,
  'u',
);
const WRITTEN_WITH = {
  point: /^(\d*|[1-9]\d{0,2}([,' ]\d{2,3})*[,' ]\d{3})(\.\d*)?$/,
  comma: /^(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d*)?$/,
};
const PLAIN = /^\d{1,15}(\.\d\d?)?$/;
const NOT_A_NUMBER = new Unreadable('is not a number');

function markOf(digits: string, inCents: boolean, habit: Habit<DecimalMark>): DecimalMark | undefined {
  const [point, comma] = [WRITTEN_WITH.point.test(digits), WRITTEN_WITH.comma.test(digits)];
  if (point !== comma) {
    habit.show(point ? 'point' : 'comma');
    return point ? 'point' : 'comma';
  }
  if (!point) return undefined;
  if (!/[.,]/.test(digits)) return 'point';
  if (inCents && !habit.way && digits.includes(',')) return 'point';
  return habit.wayFor(digits) ?? 'point';
}

/** Reads "$12,400.00", "340,00 EUR", "(19.99)" and the like. "1.234" follows the habit of its column. */
export function readQuantity(written: string, habit: Habit<DecimalMark>): Quantity | Unreadable {
  if (PLAIN.test(written)) {
    if (written.includes('.')) habit.show('point');
    return { value: Number(written) };
  }
  const text = written.normalize('NFKC').replace('−', '-').replaceAll('’', "'");
  const parts = text.length < 64 && QUANTITY.exec(text);
  if (!parts) return NOT_A_NUMBER;
  const [, open, sign, before, innerSign, digits = '', exponent = '', trailingSign, after, close] = parts;
  const signs = [open, sign, innerSign, trailingSign].filter(Boolean);
  if (signs.length > 1 || !open !== !close) return NOT_A_NUMBER;
  if (before && after && !/\p{Sc}/u.test(before)) return NOT_A_NUMBER;

  const unit = after ?? before;
  const mark = markOf(digits, before === '$' || before === '£', exponent ? habitOfExponents(digits) : habit);
  if (!mark) return NOT_A_NUMBER;
  const plain = digits.replace(mark === 'point' ? /[,' ]/g : /[.' ]/g, '').replace(',', '.');
  const value = Number(plain + exponent);
  if (!Number.isFinite(value)) return NOT_A_NUMBER;
  return { value: signs[0] && signs[0] !== '+' ? -value : value, unit };
}

/** A mantissa has no thousands, so its one mark is the decimal mark. */
const habitOfExponents = (digits: string) => new Habit<DecimalMark>(digits.includes(',') ? 'comma' : 'point');

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
// "$" and "¥" each stand for several currencies, so they are kept as written.
const CURRENCY_SIGNS = new Map(
  Object.entries({
    '€': 'EUR',
    '£': 'GBP',
    '₹': 'INR',
    '₩': 'KRW',
    US$: 'USD',
    CA$: 'CAD',
    A$: 'AUD',
    R$: 'BRL',
  }),
);

/** The currency that a unit names, if it names one. */
export function currencyOf(unit: string): string | undefined {
  if (/\p{Sc}/u.test(unit)) return CURRENCY_SIGNS.get(unit) ?? unit;
  return CURRENCY_CODES.has(unit.toUpperCase()) ? unit.toUpperCase() : undefined;
}
