import type { Signal } from '../fold/coverage';
import type { Settings } from '../settings/gate-settings';

export interface GateSummary {
  gate: string;
  timeZone: string;
  /** Today, and the first and last dates with a request, in the gate's time zone. */
  today: string;
  firstDay: string;
  lastDay: string;
  lastReceivedAt: string;
  reports: Signal[];
  reviewerPrivacy: Settings['reviewerPrivacy'];
  /** Some of its requests came from a simulator. */
  simulated: boolean;
}

/** How far the numbers are behind the log. */
export interface Freshness {
  logPosition: number;
  /** Null while ClickHouse cannot be reached. */
  rollupPosition: number | null;
  /** When the oldest entry that is not yet counted arrived. Null when there is none. */
  behindSince: string | null;
}

export interface GateList {
  gates: GateSummary[];
  freshness: Freshness;
}

/** The tag by which a simulator marks its requests, so that pages can say so. */
export const SIMULATED_TAG = 'simulated';
