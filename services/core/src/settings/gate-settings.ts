import { z } from 'zod';
import { label } from '../events/fields';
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
  reviewerPrivacy: z.enum(['names', 'pseudonyms', 'totals']),

  minimumBudgetSeconds: between(1, 3600),
  wordsPerMinute: between(50, 1000),
  tooFastShare: between(0.05, 1),
  attentionMinutesPerDay: between(1, 1440),
  volumeMultiple: between(1.2, 100),
  sittingGapMinutes: between(1, 120),
  longestSitting: between(2, 1000),

  hastyShare: between(0.1, 0.95),
  stampingApprovalRate: between(0.5, 1),
  stampingDecisions: between(10, 10_000),
  clearingCatchRate: between(0.2, 0.9),
  missTallyLimit: between(3, 20),
  targetCatchRate: between(0.3, 0.99),
  gateRateWatch: between(0.01, 1),
  gateRateProblem: between(0.01, 1),
  traceOpenLimit: between(0.01, 1),

  canaryShare: between(0, 0.3),
  controlShare: between(0, 0.5),
  followUpShare: between(0, 0.3),
  dailyCanaryCap: between(1, 10_000),
  personalCanaryCap: between(1, 200),
  secondReviewShare: between(0, 1),
  secondReviewSeed: label,
  toleratedErrorRate: between(0.001, 0.5),

  graduationApprovalRate: between(0.9, 0.9999),
  standingControl: z.boolean(),
  ceilingAmount: between(0, 1e15).nullable(),
  ceilingCurrency: label.toUpperCase().nullable(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  timeZone: 'UTC',
  reviewerPrivacy: 'names',

  minimumBudgetSeconds: 15,
  wordsPerMinute: 238,
  tooFastShare: 1 / 3,
  attentionMinutesPerDay: 30,
  volumeMultiple: 2.5,
  sittingGapMinutes: 10,
  longestSitting: 20,

  hastyShare: 0.5,
  stampingApprovalRate: 0.95,
  stampingDecisions: 30,
  clearingCatchRate: 0.5,
  missTallyLimit: 5,
  targetCatchRate: 0.8,
  gateRateWatch: 0.25,
  gateRateProblem: 0.5,
  traceOpenLimit: 0.2,

  canaryShare: 0.05,
  controlShare: 0.2,
  followUpShare: 0.2,
  dailyCanaryCap: 100,
  personalCanaryCap: 15,
  secondReviewShare: 0.1,
  secondReviewSeed: 'gatewatch',
  toleratedErrorRate: 0.05,

  graduationApprovalRate: 0.98,
  standingControl: false,
  ceilingAmount: null,
  ceilingCurrency: null,
};

/** The settings that the fold reads. Changing one folds the gate's requests again. */
export const FOLDED_SETTINGS: readonly (keyof Settings)[] = [
  'timeZone',
  'minimumBudgetSeconds',
  'wordsPerMinute',
  'tooFastShare',
  'ceilingAmount',
  'ceilingCurrency',
];

/** The settings in which one action may differ from its gate. The rest judge a person or the gate as a whole. */
export const ACTION_SETTINGS: readonly (keyof Settings)[] = [
  'minimumBudgetSeconds',
  'wordsPerMinute',
  'tooFastShare',
  'targetCatchRate',
  'traceOpenLimit',
  'canaryShare',
  'controlShare',
  'toleratedErrorRate',
  'graduationApprovalRate',
  'standingControl',
  'ceilingAmount',
  'ceilingCurrency',
];

/** What applies to an action of one gate, or to the gate as a whole when no action is given. */
export type SettingsOf = (action?: string | null) => Settings;
