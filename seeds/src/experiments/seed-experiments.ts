import { type AssignmentPlan, assignedVersion, covers } from '@gatewatch/core/experiments/assignment';
import type { SentEvent } from '@gatewatch/core/events/schema';
import { below, seededRandom } from '@gatewatch/core/statistics/random';
import { DAY, HOUR, utcDate } from '@gatewatch/core/time/calendar';
import { VERSIONS } from './refund-cards';
import { ACTION, GATE, refundRequest } from './refund-traffic';

/** Sends JSON with an admin key, and returns the parsed reply. */
export type Post = (path: string, body: unknown) => Promise<unknown>;

const SEED = 1;
const REQUESTS_A_DAY = 80;
const EVENTS_A_CALL = 2000;
/** In days before today. */
const BEGINS = { bare: 55, facts: 51, precedent: 47, rationale: 21 };

function plansFor(today: number): (AssignmentPlan & { hypothesis: string })[] {
  const daysAgo = (days: number) => new Date(today - days * DAY).toISOString();
  const evenly = (...versions: string[]) => versions.map((version) => ({ version, weight: 1 }));
  return [
    {
      name: 'Precedent block',
      hypothesis: 'Showing earlier refunds on the invoice and the account makes people catch more.',
      action: ACTION,
      arms: evenly(VERSIONS.facts, VERSIONS.precedent),
      salt: 'simulated-precedent',
      startsAt: daysAgo(BEGINS.precedent),
      endsAt: daysAgo(BEGINS.rationale),
    },
    {
      name: 'Model rationale',
      hypothesis: "The agent's own reason helps people tell good refunds from bad ones.",
      action: ACTION,
      arms: evenly(VERSIONS.precedent, VERSIONS.rationale),
      salt: 'simulated-rationale',
      startsAt: daysAgo(BEGINS.rationale),
      endsAt: null,
    },
  ];
}

function trafficUpTo(now: number, today: number, plans: AssignmentPlan[]): SentEvent[] {
  const random = seededRandom(SEED);
  const events: SentEvent[] = [];
  for (let daysAgo = BEGINS.bare; daysAgo >= 0; daysAgo--) {
    for (let slot = 0; slot < REQUESTS_A_DAY; slot++) {
      const time = today - daysAgo * DAY + (8 + (10 * (slot + random())) / REQUESTS_A_DAY) * HOUR;
      const requestId = `rf_${below(random, 2 ** 32).toString(36)}${slot}`;
      const plan = plans.find((candidate) => covers(candidate, ACTION, time));
      const standing = daysAgo > BEGINS.facts ? VERSIONS.bare : VERSIONS.facts;
      const request = refundRequest(
        random,
        requestId,
        plan ? assignedVersion(plan, requestId) : standing,
        time,
      );
      if (request.every(({ at }) => Date.parse(at) <= now)) events.push(...request);
    }
  }
  return events;
}

/**
 * Eight simulated weeks of one gate, with two experiments: a precedent block that helps, and a model's
 * rationale that only raises approvals. The plans are logged after their traffic, and are shown as such.
 */
export async function seedExperiments(post: Post, now: number | Date): Promise<void> {
  const today = Date.parse(utcDate(Number(now)));
  const plans = plansFor(today);
  const events = trafficUpTo(Number(now), today, plans);
  // Registering lets the plans go first, without waiting for the traffic to be rolled up.
  for (const version of new Set(plans.flatMap(({ arms }) => arms.map((arm) => arm.version))))
    await post(`/v1/gates/${GATE}/cards`, { action: ACTION, card: { version } });
  for (const plan of plans)
    await post(`/v1/gates/${GATE}/experiments`, { ...plan, endsAt: plan.endsAt ?? undefined });
  for (let start = 0; start < events.length; start += EVENTS_A_CALL)
    await post('/v1/events', events.slice(start, start + EVENTS_A_CALL));
}
