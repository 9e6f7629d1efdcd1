// The one definition of who sees which card. The SDK bundles it, so it imports no package.
import { murmur3 } from './murmur3';

export interface Arm {
  version: string;
  /** A whole number. The arm's share is its weight over the sum of all weights. */
  weight: number;
}

/** The part of a plan that a gate needs. */
export interface AssignmentPlan {
  name: string;
  action: string;
  /** The first is the control. */
  arms: Arm[];
  salt: string;
  startsAt: string;
  endsAt: string | null;
}

/** Each arm's version, once for each unit of its weight. A request's hash picks one. */
export const ticketsOf = (arms: Arm[]): string[] =>
  arms.flatMap(({ version, weight }) => Array<string>(weight).fill(version));

/** The card version for a request. It depends on the plan and the id alone, so every retry gets the same. */
export function assignedVersion(plan: Pick<AssignmentPlan, 'arms' | 'salt'>, requestId: string): string {
  const tickets = ticketsOf(plan.arms);
  return tickets[murmur3(`${plan.salt}:${requestId}`) % tickets.length] as string;
}

/** When a plan applies, in milliseconds: from `start` up to, but not including, `end`. */
export const spanOf = ({ startsAt, endsAt }: Pick<AssignmentPlan, 'startsAt' | 'endsAt'>) => ({
  start: Date.parse(startsAt),
  end: endsAt === null ? Infinity : Date.parse(endsAt),
});

/** Whether a request for this action, made at this time, belongs to the experiment. */
export function covers(plan: AssignmentPlan, action: string, requestedAt: number): boolean {
  const { start, end } = spanOf(plan);
  return plan.action === action && start <= requestedAt && requestedAt < end;
}
