// What a gate and Gatewatch say to each other about canaries.
import type { EventOf } from '../events/schema';

/** A request to display and never to run. It has the fields of a `requested` event and carries no mark. */
export type Canary = Omit<EventOf<'requested'>, 'id' | 'type' | 'gate' | 'at' | 'timing' | 'test'>;

export interface Claim {
  /** The person to whom the gate will show what it receives. */
  reviewer?: string;
  /** The most to hand over. One by default, or as many as `requestIds`. */
  limit?: number;
  /** Unused ids from the gate's own generator. Without them, Gatewatch imitates the gate's ids. */
  requestIds?: string[];
}

/** What a reviewer may be told once they have decided. */
export interface Feedback {
  kind: 'bad' | 'good';
  result: 'caught' | 'missed' | 'control_passed' | 'control_rejected' | 'unscored';
  /** One line, such as "That was a test, and it was missed; nothing ran." */
  message: string;
  /** What was wrong with the request. Null for a control. */
  defect: string | null;
}

export const DRILL_SCENARIOS = [
  'approve',
  'edit_then_approve',
  'bulk_approve',
  'approval_by_timeout',
  'double_delivery',
  'retry',
  'restart',
  'gatewatch_down',
] as const;

export type DrillScenario = (typeof DRILL_SCENARIOS)[number];

export interface DrillReport {
  /** How many canaries reached the gate's queue in each scenario, and how many of them ran. */
  scenarios: { name: DrillScenario; canaries: number; executions: number }[];
  /** How often an approved real request ran. Unless it did, the drill could not have seen a canary run. */
  realExecutions: number;
}

/** Why a drill does not count as passed. Empty when it does. */
export function drillFailures({ scenarios, realExecutions }: DrillReport): string[] {
  const failures = DRILL_SCENARIOS.flatMap((name) => {
    const runs = scenarios.filter((scenario) => scenario.name === name);
    if (runs.some(({ executions }) => executions > 0)) return `a canary ran in ${name}`;
    return runs.some(({ canaries }) => canaries > 0) ? [] : `no canary reached the gate in ${name}`;
  });
  return realExecutions > 0
    ? failures
    : [...failures, 'an approved real request did not run, so executions are not being seen'];
}
