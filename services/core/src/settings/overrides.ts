import { z } from 'zod';
import { label } from '../events/fields';
import { ACTION_SETTINGS, type Settings, settingsSchema } from './gate-settings';

export type Overrides = Partial<Settings>;

/** New values. Null returns a setting to what it would inherit. */
export type Changes = { [Name in keyof Settings]?: Settings[Name] | null };

const changesSchema = z.strictObject(
  Object.fromEntries(Object.entries(settingsSchema.shape).map(([name, schema]) => [name, schema.nullish()])),
) as z.ZodType<Changes>;

export const settingsChangeSchema = z
  .strictObject({ action: label.optional(), changes: changesSchema })
  .superRefine(({ action, changes }, context) => {
    for (const name of Object.keys(changes) as (keyof Settings)[]) {
      if (action === undefined || ACTION_SETTINGS.includes(name)) continue;
      context.addIssue({
        code: 'custom',
        path: ['changes', name],
        message: 'holds for the whole gate; leave out "action"',
      });
    }
  });

export type SettingsChange = z.infer<typeof settingsChangeSchema>;

export interface LoggedChange {
  at: string;
  actor: string;
  action: string | null;
  changes: { name: keyof Settings; from: Changes[keyof Settings]; to: Changes[keyof Settings] }[];
}

export interface GateSettings {
  /** The latest, newest first. */
  changes: LoggedChange[];
  defaults: Settings;
  gate: Overrides;
  actions: { action: string; overrides: Overrides }[];
}
