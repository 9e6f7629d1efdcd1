import type { Json } from './fields';
import type { GateEvent } from './schema';

/** Something that Gatewatch or an operator did. It goes into the same log as the gates' events. */
export interface Operation {
  type: string;
  /** Absent when the operation concerns the whole install. */
  gate?: string;
  /** Present when it belongs to one request's history, which is then folded again. */
  requestId?: string;
  /** Who did it: the name of a key or a person, or "gatewatch". */
  actor: string;
  detail: { [key: string]: Json | undefined };
  /** Makes the rollup fold every request of the gate again. */
  refoldsGate?: true;
}

export type LoggedOperation = Operation & { id: string; at: string };

/** How an entry reached the log. */
export type Source = 'api' | 'import' | 'gatewatch';

interface Receipt {
  /** Its place in the log, from 1. */
  position: number;
  /** In milliseconds. */
  receivedAt: number;
  /** The content is gone, and the body is what the erasure left in its place. */
  erased: boolean;
}

export type EventEntry = Receipt & {
  source: 'api' | 'import';
  body: GateEvent;
  /** How many requests one click decided. Present on a decision with a `batchId`. */
  batchSize?: number;
};
export type OperationEntry = Receipt & { source: 'gatewatch'; body: LoggedOperation };
export type Entry = EventEntry | OperationEntry;

/** Everything the log holds about one request, in log order. */
export interface History {
  gate: string;
  requestId: string;
  entries: Entry[];
}
