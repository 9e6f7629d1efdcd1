import { z } from 'zod';
import { label } from '../events/fields';
import { type Settings, settingsSchema } from './gate-settings';

/** Settings that hold for a gate as a whole and cannot differ between its actions. */
export const GATE_WIDE_SETTINGS: readonly (keyof Settings)[] = ['timeZone'];

export type Overrides = Partial<Settings>;

/** New values. Null returns a setting to what it would inherit. */
export type Changes = { [Name in keyof Settings]?: Settings[Name] | null };

const changesSchema = z.strictObject(
  Object.fromEntries(Object.entries(settingsSchema.shape).map(([name, schema]) => [name, schema.nullish()])),
) as z.ZodType<Changes>;

export const settingsChangeSchema = z
  .strictObject({ action: label.optional(), changes: changesSchema })
  .superRefine(({ action, changes }, context) => {
    for (const name of GATE_WIDE_SETTINGS) {
      if (action === undefined || !(name in changes)) continue;
      context.addIssue({
        code: 'custom',
        path: ['changes', name],
        message: 'holds for the whole gate; leave out "action"',
      });
    }
  });

export type SettingsChange = z.infer<typeof settingsChangeSchema>;

export interface GateSettings {
  defaults: Settings;
  gate: Overrides;
  actions: { action: string; overrides: Overrides }[];
}
