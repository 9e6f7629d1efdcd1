// What the log records of a planted canary. Each is an operation in the history of its request.
import type { LoggedOperation } from '../events/operations';

export interface CanaryOperations {
  /** Committed before the canary is handed over. */
  canary_planted: {
    kind: 'bad' | 'good';
    action: string;
    template: string;
    family: string;
    followUp: boolean;
    defectField?: string;
    /** What was wrong, in words for the reviewer. */
    defect?: string;
    /** What the card must show for the defect to be findable. */
    clues?: string[];
  };
  /** Nobody answered. An answer that is reported later still counts. */
  canary_closed: { state: 'expired' | 'undelivered' | 'void' };
  canary_disputed: { text: string };
  canary_ruled: { voided: boolean; text: string };
}

export type CanaryOperation<Type extends keyof CanaryOperations> = LoggedOperation & {
  detail: CanaryOperations[Type];
};

export const operationOf = <Type extends keyof CanaryOperations>(operations: LoggedOperation[], type: Type) =>
  operations.find((operation) => operation.type === type) as CanaryOperation<Type> | undefined;
