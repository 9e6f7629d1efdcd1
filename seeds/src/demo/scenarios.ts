import type { DayPlan, Scenario } from '../simulator/gate';
import type { Kind } from '../simulator/people';

const rotaOf = (names: string[], kindOf: (index: number) => Kind): DayPlan['rota'] =>
  Object.fromEntries(names.map((name, index) => [name, kindOf(index)]));

/** A straight line from `before`, `start` days ago, to `after`, `end` days ago. */
const ramp = (daysAgo: number, [start, end]: [number, number], before: number, after: number): number =>
  before + (after - before) * Math.min(1, Math.max(0, (start - daysAgo) / (start - end)));

/** A new agent version triples the volume, and one after another the reviewers stop reading. */
export const DECAYING: Scenario = {
  gate: 'support',
  seed: 11,
  days: 70,
  actions: ['issue_refund', 'issue_refund', 'issue_refund', 'apply_credit', 'update_contact'],
  plan: (daysAgo) => ({
    cards: ramp(daysAgo, [30, 16], 34, 110),
    gateRate: ramp(daysAgo, [30, 16], 0.06, 0.19),
    rota: rotaOf(['amara', 'bruno', 'chen', 'dalia'], (index) =>
      daysAgo < 24 - 3 * index ? 'stamper' : 'careful',
    ),
    medianAmount: ramp(daysAgo, [30, 16], 320, 110),
    undoRate: ramp(daysAgo, [24, 15], 0.004, 0.03),
    agentVersion: daysAgo > 30 ? '1.4' : '2.0',
    sitting: 14,
  }),
};

/** Narrow, and read. One of its reviewers is fast and right. */
export const HEALTHY: Scenario = {
  gate: 'payments',
  seed: 5,
  days: 70,
  actions: ['send_payment', 'send_payment', 'issue_refund'],
  plan: (daysAgo) => ({
    cards: 34,
    gateRate: 0.06,
    rota: rotaOf(['elif', 'farid', 'greta', 'hugo'], (index) => (index === 3 ? 'fast_and_right' : 'careful')),
    testShare: 0.09,
    cardVersion: daysAgo > 18 ? 'v1' : 'v2',
  }),
};

/** About 5,300 cards a week. Everyone stamps or tires, and silence counts as approval. */
export const OVERLOADED: Scenario = {
  gate: 'replies',
  seed: 3,
  days: 14,
  actions: ['send_reply', 'send_reply', 'send_reply', 'update_contact'],
  plan: () => ({
    cards: 960,
    gateRate: 0.62,
    rota: rotaOf(['ines', 'jonas', 'kavya', 'luca'], (index) => (index === 0 ? 'tires' : 'stamper')),
    expiry: { rate: 0.001, then: 'approved' },
    sitting: 45,
  }),
};

export const NARROWED_DAYS_AGO = 32;

/** Stamped while 41% of actions were gated, and read again since a ceiling brought that to 6%. */
export const RECOVERING: Scenario = {
  gate: 'returns',
  seed: 8,
  days: 56,
  actions: ['issue_refund', 'issue_refund', 'apply_credit'],
  plan(daysAgo) {
    const wide = daysAgo > NARROWED_DAYS_AGO;
    return {
      cards: wide ? 190 : 30,
      gateRate: wide ? 0.41 : 0.06,
      rota: rotaOf(['mei', 'noor', 'oskar', 'paloma'], () => (wide ? 'stamper' : 'careful')),
      medianAmount: wide ? 55 : 300,
      undoRate: wide ? 0.02 : 0.004,
      testShare: wide ? 0.05 : 0.08,
      unverified: 'Not verified: the carrier has no scan of this parcel.',
    };
  },
};

/** The gate behind the example inbox. It starts with too little evidence, so a visitor's answers show. */
export const INBOX: Scenario = {
  gate: 'try-it',
  seed: 2,
  days: 6,
  actions: ['issue_refund'],
  plan: () => ({ cards: 10, gateRate: 0.06, rota: { quinn: 'careful' }, testShare: 0 }),
};

export const SCENARIOS = [DECAYING, HEALTHY, OVERLOADED, RECOVERING, INBOX];
