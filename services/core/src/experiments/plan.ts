import { z } from 'zod';
import { instant, label, pathLabel } from '../events/fields';
import { type AssignmentPlan, spanOf } from './assignment';

export const MOST_ARMS = 6;
export const DEFAULT_MARGIN = 0.1;

const prose = z
  .string()
  .max(2000)
  .regex(/^(\s|[^\p{Cc}\p{Cs}])*$/u, 'must not contain control characters');

export const planSchema = z.strictObject({
  name: pathLabel.describe('Unique within the gate.'),
  action: label,
  hypothesis: prose.optional(),
  arms: z
    .array(z.strictObject({ version: label, weight: z.int().min(1).max(100).default(1) }))
    .min(2, 'must list at least two card versions, the control first')
    .max(MOST_ARMS, `must list at most ${MOST_ARMS} card versions`)
    .refine(
      (arms) => new Set(arms.map(({ version }) => version)).size === arms.length,
      'must not list a card version twice',
    ),
  margin: z
    .number()
    .min(0.01, 'must be a share of at least 0.01')
    .max(0.5, 'must be a share of at most 0.5; ten points is 0.1')
    .default(DEFAULT_MARGIN)
    .describe('Catch rates that differ by less than this are equivalent.'),
  startsAt: instant.optional().describe('Now, by default. An earlier time needs `salt`.'),
  endsAt: instant.optional().describe('By default it runs until it is stopped.'),
  salt: label.optional().describe('Random, by default. Give it only if the gate already assigns with it.'),
});

export type Proposal = z.infer<typeof planSchema>;

/** A plan as it was frozen. Only `endsAt` can change afterwards, by stopping it. */
export interface Plan extends AssignmentPlan {
  hypothesis: string | null;
  margin: number;
}

export type ExperimentState = 'scheduled' | 'running' | 'ended';

export interface Experiment extends Plan {
  state: ExperimentState;
  /** When the plan was logged, by whom, and its place in the log. */
  frozen: { at: string; by: string; position: number };
  /** The plan covers requests from before it was logged, so it may have been chosen to fit them. */
  declaredAfterwards: boolean;
}

export function stateOf(plan: Plan, now: number): ExperimentState {
  const { start, end } = spanOf(plan);
  if (now >= end || end <= start) return 'ended';
  return now < start ? 'scheduled' : 'running';
}

/** Whether one request could belong to both. */
export function overlap(one: AssignmentPlan, other: AssignmentPlan): boolean {
  const [a, b] = [spanOf(one), spanOf(other)];
  return one.action === other.action && Math.max(a.start, b.start) < Math.min(a.end, b.end);
}
