import { z } from 'zod';
import { label, pathLabel } from '../events/fields';
import type { Rate } from '../statistics/wilson';
import { type Claim, DRILL_SCENARIOS, type DrillReport } from './contract';
import type { Template } from './template';

const MOST_PER_CLAIM = 20;

export const claimSchema = z
  .strictObject({
    reviewer: label.optional(),
    limit: z.int().min(1).max(MOST_PER_CLAIM).optional(),
    requestIds: z.array(pathLabel).min(1).max(MOST_PER_CLAIM).optional(),
  })
  .default({}) satisfies z.ZodType<Claim>;

const tally = z.int().min(0);

export const drillSchema = z.object({
  scenarios: z
    .array(z.object({ name: z.enum(DRILL_SCENARIOS), canaries: tally, executions: tally }))
    .max(100),
  realExecutions: tally,
}) satisfies z.ZodType<DrillReport>;

/** A few sentences by a person. */
export const remark = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(2000)
  .regex(/^[^\0\p{Cs}]*$/u, 'must be plain text');

export const noticeSchema = z.strictObject({ text: remark });
export const disputeSchema = z.strictObject({ reviewer: label.optional(), text: remark });
export const rulingSchema = z.strictObject({ voided: z.boolean(), text: remark });
export const plantSchema = z
  .strictObject({ reviewer: label.optional(), kind: z.enum(['bad', 'good']).default('bad') })
  .prefault({});

export interface CanaryStatus {
  armed: boolean;
  /** Why planting stopped. */
  disarmed: { by: 'tripwire' | 'kill_switch' | 'failed_drill'; at: string } | null;
  drillPassedAt: string | null;
  notice: { text: string; at: string } | null;
  activeTemplates: number;
  /** What still stands between the gate and being armed. */
  missing: string[];
  /** What makes canaries fewer or easier to spot than they could be. */
  warnings: string[];
}

export interface LibraryEntry {
  template: Template;
  retired: { reason: string; at: string } | null;
  /** How many of its canaries have run their course. */
  uses: number;
  /** Over all history. The lower, the harder. */
  catchRate: Rate;
  falseRejectRate: Rate;
}

export interface Dispute {
  requestId: string;
  reviewer: string;
  text: string;
  at: string;
  ruling: { by: string; voided: boolean; text: string; at: string } | null;
}
