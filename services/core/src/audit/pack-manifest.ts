import { z } from 'zod';
import { calendarDate, label } from '../events/fields';
import { timeZoneSchema } from '../settings/gate-settings';

const sampleSize = z.coerce.number().int().min(0).max(500);

export const packQuerySchema = z.strictObject({
  from: calendarDate.optional(),
  to: calendarDate.optional(),
  seed: label.optional().describe('Any text, chosen by the auditor. Without one, no sample is drawn.'),
  sampleSize: sampleSize.default(25),
  others: z
    .enum(['listed', 'sealed'])
    .default('listed')
    .describe(
      "Other gates' entries: listed without content, which proves the pack complete, or as bare hashes.",
    ),
});

export type PackQuery = z.infer<typeof packQuerySchema>;

/** The question that a pack answers. */
export const manifestSchema = z.strictObject({
  format: z.literal('gatewatch-evidence-1'),
  gate: label,
  from: calendarDate,
  to: calendarDate,
  timeZone: timeZoneSchema,
  seed: label.nullable(),
  sampleSize,
});

export type Manifest = z.infer<typeof manifestSchema>;

export const PACK_FILES = {
  manifest: 'manifest.json',
  key: 'key.txt',
  checkpoint: 'checkpoint.txt',
  /** A line for each request of the population: its id, and the index of its last entry. */
  members: 'members.ndjson',
  /** A line for each entry of the log, whole, listed or sealed. */
  log: 'log.ndjson',
  population: 'population.csv',
  report: 'report.html',
} as const;

export type Member = [requestId: string, lastIndex: number];
