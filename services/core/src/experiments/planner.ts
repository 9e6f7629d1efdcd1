import { z } from 'zod';
import { label } from '../events/fields';
import { filtersSchema } from '../metrics/query';
import { type Settings, settingsSchema } from '../settings/gate-settings';
import { anytimeSize, type Effect, fixedHorizonSize } from '../statistics/sample-size';
import { percent } from '../wording/figures';
import { USUAL } from './outcomes';
import { MOST_ARMS } from './plan';

const share = z.coerce
  .number()
  .min(0, 'must be a share from 0 to 1')
  .max(1, 'must be a share from 0 to 1; 25% is 0.25');

export const plannerQuerySchema = filtersSchema
  .pick({ from: true, to: true, minPosition: true })
  .extend({
    action: label.optional(),
    outcome: z.enum(['catchRate', 'approvalRate']).default('catchRate'),
    baseline: share.describe('The rate on the present card.'),
    target: share.describe('The rate that the new card would have to reach.'),
    arms: z.coerce.number().int().min(2).max(MOST_ARMS).default(2),
    canaryShare: z.coerce
      .number()
      .pipe(settingsSchema.shape.canaryShare)
      .optional()
      .describe("By default, the gate's setting."),
  })
  .refine(({ baseline, target }) => Math.abs(target - baseline) > 0.00099, {
    path: ['target'],
    error: 'must differ from the baseline by at least a tenth of a point',
  });

export type PlannerQuery = z.infer<typeof plannerQuerySchema>;

/** What a gate saw on an average calendar day. */
export interface Traffic {
  days: number;
  gatedPerDay: number;
  decisionsPerDay: number;
  /** Answered known-bad tests that the gate labelled itself. */
  ownTestsPerDay: number;
  /** Answered known-bad tests that Gatewatch planted. */
  plantedPerDay: number;
}

export interface Need {
  perArm: number;
  total: number;
  /** Null when nothing arrives. */
  days: number | null;
}

export interface Forecast {
  traffic: Traffic;
  canaryShare: number;
  /** Known-bad tests a day, or real decisions for the approval rate. */
  casesPerDay: number;
  /** For 80% power with results that may be looked at any time, as Gatewatch's are. */
  anytime: Need;
  /** For 80% power with a single look at the end. */
  fixedHorizon: Need;
  shortcuts: (Need & { change: string })[];
}

type Planting = Pick<Settings, 'canaryShare' | 'controlShare' | 'dailyCanaryCap'>;

const HIGHEST_SHARE_ADVISED = 0.2;
const LOWEST_SHARE_ADVISED = 0.05;

function needOf(perArm: number, arms: number, perDay: number): Need {
  return { perArm, total: perArm * arms, days: perDay > 0 ? Math.ceil((perArm * arms) / perDay) : null };
}

export function forecastOf(query: PlannerQuery, traffic: Traffic, planting: Planting): Forecast {
  const { outcome, baseline, target, arms, canaryShare = planting.canaryShare } = query;
  // The share is of all cards, canaries included.
  const perDayAt = (planted: number, cap = planting.dailyCanaryCap) =>
    outcome === 'approvalRate'
      ? traffic.decisionsPerDay
      : traffic.ownTestsPerDay +
        Math.min(cap, (traffic.gatedPerDay * planted) / (1 - planted)) * (1 - planting.controlShare);
  const casesPerDay = perDayAt(canaryShare);
  const needFor = (changes: Partial<Effect>, perDay = casesPerDay) => {
    const effect = { baseline, target, arms, ...changes };
    return needOf(anytimeSize(effect, USUAL[outcome]), effect.arms, perDay);
  };

  const anytime = needFor({});
  const raisedShare = Math.min(HIGHEST_SHARE_ADVISED, Math.max(LOWEST_SHARE_ADVISED, 2 * canaryShare));
  const bolder = Math.min(1, Math.max(0, 2 * target - baseline));
  const shortcuts = [
    { change: `Raise the canary share to ${percent(raisedShare)}`, ...needFor({}, perDayAt(raisedShare)) },
    { change: 'Raise the daily cap on canaries', ...needFor({}, perDayAt(canaryShare, Infinity)) },
    {
      change: `Try a bolder change, one that could reach ${percent(bolder)}`,
      ...needFor({ target: bolder }),
    },
    { change: 'Test one new card at a time', ...needFor({ arms: 2 }) },
  ].filter(({ days }) => days !== null && days < (anytime.days ?? Infinity));

  const fixedHorizon = needOf(fixedHorizonSize(query), arms, casesPerDay);
  return { traffic, canaryShare, casesPerDay, anytime, fixedHorizon, shortcuts };
}
