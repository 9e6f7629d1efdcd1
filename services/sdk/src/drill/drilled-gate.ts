import type { GateOptions } from '../options';
import type { Proposal } from '../shapes';

/** What the drill hands to the gate that it starts. */
export interface DrillSetting {
  /** For `new Gate(...)`: a stand-in for Gatewatch, and a scratch folder that survives a restart. */
  options: Required<Pick<GateOptions, 'gate' | 'url' | 'key' | 'stateDir' | 'onError'>>;
  /** Put this in place of the real side effect, such as the call to the bank, and pass it the same arguments. */
  sideEffect(...args: unknown[]): void;
}

/**
 * Your gate, driven through the paths that your people and timers use. Each step resolves once all
 * that it sets off has finished. Null says that your gate has no such path.
 */
export interface DrilledGate {
  /** Submits a real request as your agent would, and returns its id. */
  submit(proposal: Proposal): Promise<string>;
  /** Claims canaries as your gate does, then lists the ids that await a reviewer. */
  waiting(): Promise<string[]>;
  approve(requestId: string): Promise<unknown>;
  editAndApprove: ((requestId: string, payload: unknown) => Promise<unknown>) | null;
  approveAll: ((requestIds: string[]) => Promise<unknown>) | null;
  /** Makes the request's deadline pass. */
  timeOut: ((requestId: string) => Promise<unknown>) | null;
  /** Runs the job that follows an approval again, as a queue does after a failure. */
  retry: ((requestId: string) => Promise<unknown>) | null;
  stop(): Promise<unknown>;
}

export interface DrillPlan {
  /** A request that your gate would take, with `marker` somewhere in the payload that reaches the side effect. */
  sample(marker: string): Proposal;
  start(setting: DrillSetting): DrilledGate | Promise<DrilledGate>;
}

export interface DrillReport {
  /** How many canaries were queued and answered in each scenario, and how often one ran. */
  scenarios: { name: string; canaries: number; executions: number }[];
  realExecutions: number;
}

export interface DrillVerdict {
  passed: boolean;
  failures: string[];
}

export interface DrillResult extends DrillReport, DrillVerdict {
  /** Faults that do not let a canary run, such as a real request that ran twice. */
  warnings: string[];
}
