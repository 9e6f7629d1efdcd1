import type { Rate } from '../statistics/wilson';

/** In the order in which findings of one level are listed. */
export const FINDING_KINDS = [
  'rubber_stamping',
  'control_exception',
  'low_catch_rate',
  'rejects_everything',
  'overload',
  'gate_too_wide',
  'gate_silent',
  'fatigue',
  'card_lacks_facts',
  'undo_rising',
  'no_rejections',
  'recurring_unverified',
  'reason_cluster',
  'reasons_missing',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];
export type Level = 'watch' | 'problem';
export type State = Level | 'healthy' | 'not_enough_evidence';

/** What a rule concludes. Its words never name a person, so they can be sent anywhere. */
export interface Conclusion {
  kind: FindingKind;
  level: Level;
  reviewer?: string;
  action?: string;
  cardVersion?: string;
  /** Tells apart two findings of one kind on the same gate, person and action. */
  subject?: string;
  summary: string;
  evidence: Record<string, Rate | number | string>;
  advice: string;
  /** Filters of GET /v1/requests that, with the gate, the dates and the fields above, list the requests behind it. */
  requests: Record<string, string>;
}

export interface Finding extends Conclusion {
  id: string;
  gate: string;
  /** Null unless it is open now. */
  openedAt: string | null;
  acknowledged: { by: string; note: string; at: string } | null;
}

/** How a person stands. */
export interface Standing {
  reviewer: string;
  state: State;
  summary: string;
  /** Tests whose defect the card showed. */
  catchRate: Rate;
  /** Whether they should get more canaries until a doubt is settled. */
  followUp: boolean;
  /** Their signs are those of the rota, so the finding is the gate's and not theirs. */
  gateWide: boolean;
}

export interface Health {
  gate: string;
  state: State;
  /** Whether the gate works, in one sentence. */
  summary: string;
  advice: string | null;
  /** Weighted by each reviewer's share of real decisions whenever follow-ups would otherwise bias it. */
  catchRate: Rate & { weighted: boolean };
  /** While tests cannot tell yet: how many more it should take, and when that is at the present pace. */
  progress: { answered: number; needed: number; expectedOn: string | null } | null;
  standings: Standing[];
}

export interface Findings {
  position: number;
  from: string;
  to: string;
  findings: Finding[];
  gates: Health[];
}

export interface FindingRecord {
  id: string;
  kind: FindingKind;
  level: Level;
  summary: string;
  openedAt: string;
  clearedAt: string | null;
}
