import { z } from 'zod';
import { isTimeZone } from '../time/calendar';

const between = (min: number, max: number) => {
  const error = `must be between ${min} and ${max}`;
  return z.number().min(min, error).max(max, error);
};

export const timeZoneSchema = z
  .string()
  .refine(isTimeZone, 'must be an IANA time zone, such as Europe/Berlin');

export const settingsSchema = z.strictObject({
  timeZone: timeZoneSchema,
  minimumBudgetSeconds: between(1, 3600),
  wordsPerMinute: between(50, 1000),
  tooFastShare: between(0.05, 1),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  timeZone: 'UTC',
  minimumBudgetSeconds: 15,
  wordsPerMinute: 238,
  tooFastShare: 1 / 3,
};

/** The settings that the fold reads. Changing one folds the gate's requests again. */
export const FOLDED_SETTINGS: readonly (keyof Settings)[] = [
  'timeZone',
  'minimumBudgetSeconds',
  'wordsPerMinute',
  'tooFastShare',
];

/** What applies to an action of one gate, or to the gate as a whole when no action is given. */
export type SettingsOf = (action?: string | null) => Settings;
