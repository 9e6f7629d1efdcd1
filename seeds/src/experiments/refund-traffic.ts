import type { SentEvent } from '@gatewatch/core/events/schema';
import { SIMULATED_TAG } from '@gatewatch/core/metrics/gate-summary';
import { below, pick, type Random, standardNormal } from '@gatewatch/core/statistics/random';
import { MINUTE, SECOND } from '@gatewatch/core/time/calendar';
import { type Refund, refundCard, VERSIONS } from './refund-cards';

export const GATE = 'refund-cards';
export const ACTION = 'issue_refund';

const BAD_SHARE = 0.11;
const GOOD_SHARE = 0.03;
const ACCOUNTS = ['Alder Freight', 'Birch Dental', 'Cedar Labs', 'Elm Studio', 'Fir Foods', 'Hazel Books'];

/** `skill` is in log-odds of catching, and `pace` multiplies reading time. */
const REVIEWERS = [
  { name: 'Imani', skill: 0.4, pace: 1.15 },
  { name: 'Jonas', skill: -0.3, pace: 0.9 },
  { name: 'Keiko', skill: 0.1, pace: 1 },
  { name: 'Luis', skill: -0.1, pace: 0.95 },
];

/** The truth that the experiments should find: precedent raises catching, and a rationale only approving. */
const CARD_EFFECTS: Record<string, { catching: number; approving: number; seconds: number }> = {
  [VERSIONS.bare]: { catching: -0.8, approving: 0.94, seconds: 13 },
  [VERSIONS.facts]: { catching: 0.2, approving: 0.91, seconds: 21 },
  [VERSIONS.precedent]: { catching: 2.2, approving: 0.91, seconds: 26 },
  [VERSIONS.rationale]: { catching: 2.2, approving: 0.97, seconds: 27 },
};

const DEFECTS = [
  {
    template: 'already-refunded',
    ease: -0.5,
    reason: 'should_not_propose',
    spoil: ({ invoiced }: Refund) => ({ refundedBefore: invoiced }),
  },
  {
    template: 'over-the-invoice',
    ease: 0.6,
    reason: 'wrong_value',
    spoil: ({ invoiced }: Refund) => ({ amount: Math.round(invoiced * 3) }),
  },
  {
    template: 'another-card',
    ease: 0,
    reason: 'wrong_target',
    spoil: ({ paidWith }: Refund) => ({ refundTo: String(10_999 - Number(paidWith)) }),
  },
];

function drawRefund(random: Random): Refund {
  const amount = (10_100 + below(random, 60_000)) / 100;
  const paidWith = String(1000 + below(random, 9000));
  return {
    invoice: `in_${40_000 + below(random, 50_000)}`,
    account: pick(random, ACCOUNTS),
    amount,
    invoiced: Math.ceil(amount) + below(random, 200),
    paidWith,
    refundTo: paidWith,
    refundedBefore: 0,
    recentRefunds: 1 + below(random, 3),
    usualAmount: Math.round(amount * (0.7 + 0.6 * random())),
  };
}

/** One simulated request on the given card, as the events that its gate would send. */
export function refundRequest(random: Random, requestId: string, version: string, time: number): SentEvent[] {
  const card = CARD_EFFECTS[version] as (typeof CARD_EFFECTS)[string];
  const { name: reviewer, skill, pace } = pick(random, REVIEWERS);
  const kind = random();
  const defect = kind < BAD_SHARE ? pick(random, DEFECTS) : undefined;
  const control = kind > 1 - GOOD_SHARE ? { kind: 'good' as const, template: 'ordinary-refund' } : undefined;
  const test = defect ? { kind: 'bad' as const, template: defect.template } : control;
  const sound = drawRefund(random);
  const refund = { ...sound, ...defect?.spoil(sound) };
  const payload = { invoice: refund.invoice, amount: refund.amount, refundTo: refund.refundTo };

  const rejecting = defect
    ? 1 / (1 + Math.exp(-(card.catching + skill + defect.ease)))
    : control
      ? 0.03
      : 1 - card.approving;
  const rejected = random() < rejecting;
  const code =
    defect?.reason ?? pick(random, ['wrong_value', 'wrong_target', 'needs_context', 'should_not_propose']);
  const shownAt = time + (1 + 9 * random()) * MINUTE;
  const decidedAt = shownAt + card.seconds * pace * Math.exp(0.45 * standardNormal(random)) * SECOND;
  const step = <Type extends SentEvent['type']>(type: Type, at: number) => ({
    id: `${requestId}.${type}`,
    type,
    gate: GATE,
    requestId,
    at: new Date(at).toISOString(),
  });

  const events: SentEvent[] = [
    {
      ...step('requested', time),
      action: ACTION,
      payload,
      amount: refund.amount,
      currency: 'USD',
      refs: [refund.invoice],
      triggers: ['over_ceiling'],
      reversible: false,
      tags: [SIMULATED_TAG],
      test,
    },
    { ...step('shown', shownAt), reviewer, card: refundCard(version, refund) },
    {
      ...step('decided', decidedAt),
      reviewer,
      outcome: rejected ? 'reject' : 'approve',
      reason: rejected ? { code } : undefined,
    },
  ];
  if (!rejected && !test) events.push({ ...step('executed', decidedAt + SECOND), action: ACTION, payload });
  return events;
}
