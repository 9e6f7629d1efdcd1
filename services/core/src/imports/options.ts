import { z } from 'zod';
import { calendarDate, label } from '../events/fields';
import { OUTCOMES } from '../events/schema';
import { timeZoneSchema } from '../settings/gate-settings';
import { bare, type Field, FIELD_NAMES } from './fields';

export const IMPORT_LIMITS = { bytes: 4 * 2 ** 30, rows: 10_000_000, rowBytes: 8 * 2 ** 20, columns: 2000 };

/** Meanings of a status that no person gave. Read as a person's, they would count as that person's decisions. */
export const WITHOUT_A_PERSON = {
  auto_approved: { outcome: 'approve', by: 'rule' },
  expired: { outcome: 'cancel', by: 'timeout' },
} as const;

export const OUTCOME_CHOICES = [...OUTCOMES, 'auto_approved', 'expired', 'skip'] as const;

export type OutcomeChoice = (typeof OUTCOME_CHOICES)[number];

const repeatable = z.union([z.string(), z.array(z.string())]).default([]);

const byField = (right: string) =>
  repeatable.transform((pairs, context) => {
    const values: Partial<Record<Field, string>> = {};
    for (const pair of [pairs].flat()) {
      const [, name = '', value] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
      const field = FIELD_NAMES.find((known) => bare(known) === bare(name));
      if (field) values[field] = value;
      else context.addIssue(`"${pair}" must be field=${right}, with one of: ${FIELD_NAMES.join(', ')}`);
    }
    return values;
  });

const outcomeWords = repeatable.transform((pairs, context) => {
  const words = new Map<string, OutcomeChoice>();
  for (const pair of [pairs].flat()) {
    const [, word = '', meaning] = /^(.*)=([^=]*)$/s.exec(pair) ?? [];
    const outcome = OUTCOME_CHOICES.find((choice) => choice === meaning);
    if (outcome) words.set(outcomeKey(word), outcome);
    else context.addIssue(`"${pair}" must be word=outcome, with one of: ${OUTCOME_CHOICES.join(', ')}`);
  }
  return words;
});

/** Signs and numbers stay whole, so that "+1" and "-1" are two words. */
export const outcomeKey = (word: string): string => (/\p{L}/u.test(word) ? bare(word) : word.trim());

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** How to read a file. The command's flags and the endpoint's query are both parsed by this. */
export const importOptionsSchema = z.strictObject({
  map: byField('column').describe('`field=column`, repeatable. `field=` reads no column for that field.'),
  set: byField('value').describe('`field=value`, repeatable: the same value for every row.'),
  outcome: outcomeWords.describe('`word=outcome`, repeatable. `word=skip` leaves those rows out.'),
  date: calendarDate.optional().describe('The day of decisions that have no time.'),
  timeZone: timeZoneSchema.optional().describe("Of times without an offset. By default, the gate's."),
  dateOrder: z.enum(['day-first', 'month-first']).optional().describe('How to read 01/02/2026.'),
  decimal: z.enum(['point', 'comma']).optional().describe('The decimal mark, for numbers such as 1.234.'),
  sheet: z.string().optional().describe('Which sheet of a workbook to read.'),
  encoding: z
    .string()
    .refine(isEncoding, 'must be an encoding such as utf-8, utf-16le or windows-1252')
    .default('utf-8'),
});

export type ImportOptions = z.infer<typeof importOptionsSchema>;

export const importQuerySchema = importOptionsSchema.extend({
  name: label.optional().describe("The file's name, for the log."),
  dryRun: z.stringbool().default(false).describe('Check the file and store nothing.'),
  progress: z
    .stringbool()
    .default(false)
    .describe('Answer in NDJSON: `{ progress }` lines, then one `{ report }` or `{ problem }`.'),
});

export type ImportQuery = z.infer<typeof importQuerySchema>;
