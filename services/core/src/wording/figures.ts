// How figures are written, in findings and on pages alike. An unknown figure is a dash, never a zero.

export const UNKNOWN = '–';

type Maybe = number | null | undefined;

const whenKnown = (write: (value: number) => string) => (value: Maybe) =>
  value === null || value === undefined ? UNKNOWN : write(value);

export const count = whenKnown((value) => Math.round(value).toLocaleString('en'));

/** Whole percents, with a decimal near either end so that 99.6% is never "100%". */
export const percent = whenKnown((share) => {
  const value = share * 100;
  if (value > 0 && value < 0.1) return '<0.1%';
  if (value > 99.9 && value < 100) return '>99.9%';
  return `${Number(value.toFixed(value < 10 || value > 95 ? 1 : 0))}%`;
});

/** A difference between two shares, in percentage points. */
export const points = whenKnown((share) => {
  const size = Math.abs(share * 100).toFixed(1);
  return `${Number(size) === 0 ? '' : share < 0 ? '−' : '+'}${size}`;
});

export const duration = whenKnown((seconds) => {
  if (seconds < 100) return `${Number(seconds.toFixed(seconds < 10 ? 2 : 1))} s`;
  const [size, unit] =
    seconds < 6000
      ? [seconds / 60, 'min']
      : seconds < 172_800
        ? [seconds / 3600, 'h']
        : [seconds / 86_400, 'days'];
  return `${Number(size.toFixed(size < 10 ? 1 : 0))} ${unit}`;
});

export const outOf = (rate: { count: number; of: number }): string =>
  `${count(rate.count)} of ${count(rate.of)}`;

export const plural = (value: number, noun: string, nouns = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : nouns}`;

export function money(amount: number, currency: string | null | undefined): string {
  const figure = amount.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 8 });
  return currency ? `${figure} ${currency}` : figure;
}

/** A YYYY-MM-DD date, such as "2 Mar 2026". */
export const dateText = (date: string, withYear = true): string =>
  new Date(date).toLocaleDateString('en-GB', {
    timeZone: 'UTC',
    day: 'numeric',
    month: 'short',
    year: withYear ? 'numeric' : undefined,
  });

export const timeText = (time: string | number, timeZone: string): string =>
  new Date(time).toLocaleString('en-GB', { timeZone, dateStyle: 'medium', timeStyle: 'medium' });

/** A code such as `wrong_target`, as words. */
export const words = (code: string): string =>
  (code.charAt(0).toUpperCase() + code.slice(1)).replaceAll('_', ' ');
