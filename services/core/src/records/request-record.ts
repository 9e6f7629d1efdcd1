import type { LogEntry } from '../audit/log-entry';
import type { Json } from '../events/fields';
import type { LoggedOperation, Source } from '../events/operations';
import type { Card, GateEvent } from '../events/schema';
import type { RequestSummary } from './request-list';

interface Receipt {
  /** Its place in the tree, from 0. */
  index: number;
  receivedAt: string;
  source: Source;
  erased: boolean;
}

export type RecordEvent = GateEvent & Receipt;
export type RecordOperation = LoggedOperation & Receipt;

export interface ShownCard {
  card: Card;
  /** Who had it before them when they decided. Empty for a card that nobody has answered. */
  reviewers: string[];
}

/** The request that this one supersedes, or the one in which the same payload was rejected. */
export interface EarlierAttempt extends Pick<RequestSummary, 'requestId' | 'at' | 'action' | 'status'> {
  payload?: Json;
}

export interface RecordProof {
  /** Null when the server cannot sign; `faults` then says why. */
  checkpoint: string | null;
  /** Each with its RFC 6962 inclusion proof under the checkpoint, in base64. */
  entries: (LogEntry & { path: string[] })[];
  /** What the server's own check of these entries found. Empty when all is well. */
  faults: string[];
}

export interface RequestRecord extends RequestSummary {
  /** As requested. */
  payload?: Json;
  /** As last edited. Absent when nobody edited it, or the gate did not send the edit. */
  editedPayload?: Json;
  facts?: Json;
  /** The card of the first review, for a reader who wants one. */
  card: Card | null;
  cards: ShownCard[];
  earlier: EarlierAttempt | null;
  /** In the order of occurrence. */
  events: RecordEvent[];
  operations: RecordOperation[];
  proof: RecordProof;
}
