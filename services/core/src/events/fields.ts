import { z } from 'zod';
import { LIMITS } from './limits';

const PRINTABLE = /^[^\p{Cc}\p{Cs}]*$/u;

/** An id or a name. Free of control characters, so it is safe as a key in either store. */
export const label = z
  .string()
  .min(1, 'must not be empty')
  .max(LIMITS.labelLength, `must be at most ${LIMITS.labelLength} characters`)
  .regex(PRINTABLE, 'must not contain control characters or half of a surrogate pair');

/** A label that appears as a segment of a URL, where "." and ".." could never be asked for. */
export const pathLabel = label.regex(/^(?!\.\.?$)/, 'must not be "." or ".."');

export const labels = z.array(label).max(1000);

const SUPPORTED_YEARS = /^(197[1-9]|19[89]\d|20\d\d)/;
const YEAR_MESSAGE = 'must be in the years 1971 to 2099';

export const instant = z.iso
  .datetime({
    offset: true,
    abort: true,
    error: ({ input }) =>
      `${input === undefined ? 'is required, as' : 'must be'} an RFC 3339 time with an offset, such as 2026-03-01T09:30:00Z`,
  })
  .regex(SUPPORTED_YEARS, YEAR_MESSAGE);

export const calendarDate = z.iso
  .date({ abort: true, error: 'must be a date such as 2026-03-01' })
  .regex(SUPPORTED_YEARS, YEAR_MESSAGE);

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Any JSON value. It has been through JSON.parse, so there is nothing left to check. */
export const json = z.unknown() as z.ZodType<Json, Json>;
