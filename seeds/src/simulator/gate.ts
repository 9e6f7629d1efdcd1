import { imitateId } from '@gatewatch/core/canaries/imitation';
import { REASON_CODES, type SentEvent } from '@gatewatch/core/events/schema';
import { SIMULATED_TAG } from '@gatewatch/core/metrics/gate-summary';
import { pick, type Random, seededRandom } from '@gatewatch/core/statistics/random';
import { DAY, HOUR, MINUTE, SECOND } from '@gatewatch/core/time/calendar';
import { drawEase, drawTemperament, type Kind, respond, type Temperament } from './people';
import { type ActionKind, type ActionName, ACTIONS, cardFor } from './requests';

/** How a gate runs on one day. */
export interface DayPlan {
  cards: number;
  /** The share of all actions that is sent to a person. */
  gateRate: number;
  rota: Record<string, Kind>;
  medianAmount?: number;
  testShare?: number;
  /** Of approved requests, the share that is later undone. */
  undoRate?: number;
  cardVersion?: string;
  agentVersion?: string;
  /** A line that stands on most cards. */
  unverified?: string;
  /** The share of requests that nobody answers, and what the gate then does. */
  expiry?: { rate: number; then: 'cancelled' | 'approved' };
  /** The most decisions in one sitting. */
  sitting?: number;
}

export interface Scenario {
  gate: string;
  seed: number;
  days: number;
  /** An action that is listed twice is twice as common. */
  actions: ActionName[];
  plan(daysAgo: number): DayPlan;
}

interface Turn {
  reviewer: string;
  temperament: Temperament;
  shownAt: number;
  place: number;
}

const WEEKEND_SHARE = 0.4;
const CONTROL_SHARE = 0.2;
const DEADLINE = 4 * HOUR;

/** One request from start to finish, and when its reviewer is free again. */
function lifeOf(
  random: Random,
  { gate, actions }: Scenario,
  plan: DayPlan,
  turn: Turn,
  easeOf: (template: string) => number,
) {
  const { reviewer, shownAt, place } = turn;
  const action = pick(random, actions);
  const kind: ActionKind = ACTIONS[action];
  const proposal = kind.propose(random, plan.medianAmount ?? 260);
  const card = random() >= (plan.testShare ?? 0.05) ? 'real' : random() < CONTROL_SHARE ? 'good' : 'bad';
  const defect = pick(random, kind.defects);
  if (card === 'bad') defect.spoil(random, proposal);

  const requestId = imitateId(random, []).id;
  const events: SentEvent[] = [];
  const report = (time: number, fields: Record<string, unknown>) =>
    events.push({
      id: `${requestId}.${events.length}`,
      gate,
      requestId,
      at: new Date(time).toISOString(),
      ...fields,
    } as SentEvent);

  const requestedAt = shownAt - (1 + 25 * random()) * MINUTE;
  const trigger = pick(random, kind.triggers);
  report(requestedAt, {
    ...{
      type: 'requested',
      action,
      ...proposal,
      triggers: [trigger],
      reversible: kind.reversible,
      tags: [SIMULATED_TAG],
    },
    currency: proposal.amount === undefined ? undefined : 'USD',
    agent: { name: 'support-agent', version: plan.agentVersion ?? '1.0' },
    expiresAt: new Date(requestedAt + DEADLINE).toISOString(),
    test:
      card === 'real'
        ? undefined
        : { kind: card, template: defect.template, family: defect.family, defectField: defect.field },
  });
  const rendered = cardFor(
    kind,
    proposal,
    trigger,
    plan.cardVersion ?? 'v1',
    random() < 0.85 ? plan.unverified : undefined,
  );

  const { rate: expiryRate, then } = plan.expiry ?? { rate: 0.01, then: 'cancelled' };
  if (card === 'real' && random() < expiryRate) {
    report(requestedAt, { type: 'shown', card: rendered });
    report(requestedAt + DEADLINE, { type: 'expired', then });
    return { events, freeAt: shownAt };
  }

  const { seconds, stops } = respond(random, plan.rota[reviewer] as Kind, turn.temperament, {
    card,
    place,
    ease: easeOf(defect.template),
  });
  const decidedAt = shownAt + seconds * SECOND;
  const outcome = !stops ? 'approve' : card === 'real' && random() < 0.4 ? 'edit' : 'reject';
  const proposed = proposal.payload[kind.edited];
  const mended =
    typeof proposed === 'number'
      ? Math.round(proposed * 80) / 100
      : kind.propose(random, 0).payload[kind.edited];
  const editedPayload = outcome === 'edit' ? { ...proposal.payload, [kind.edited]: mended } : undefined;
  report(shownAt, { type: 'shown', reviewer, card: rendered, surface: 'inbox' });
  if (seconds > 20 && random() < 0.04) report(shownAt + 5 * SECOND, { type: 'trace_opened', reviewer });
  const reason =
    outcome === 'reject' ? { code: random() < 0.4 ? 'wrong_value' : pick(random, REASON_CODES) } : undefined;
  report(decidedAt, { type: 'decided', reviewer, outcome, editedPayload, reason });

  if (card === 'real' && outcome !== 'reject') {
    report(decidedAt + SECOND, { type: 'executed', action, payload: editedPayload ?? proposal.payload });
    if (random() < (plan.undoRate ?? 0.005))
      report(decidedAt + 5 * random() * DAY, { type: 'undone', reason: 'The customer reported a mistake.' });
  }
  return { events, freeAt: decidedAt };
}

/** A simulated gate's events up to `now`, a day at a time. The same scenario and time give the same events. */
export function* simulateGate(scenario: Scenario, now: number): Generator<SentEvent[]> {
  const random = seededRandom(scenario.seed);
  const remembered = <Value>(draw: (random: Random) => Value) => {
    const drawn = new Map<string, Value>();
    return (key: string) => drawn.get(key) ?? (drawn.set(key, draw(random)).get(key) as Value);
  };
  const [temperamentOf, easeOf] = [remembered(drawTemperament), remembered((chance) => drawEase(chance) / 2)];

  for (let daysAgo = scenario.days - 1; daysAgo >= 0; daysAgo--) {
    const plan = scenario.plan(daysAgo);
    const midnight = now - (now % DAY) - daysAgo * DAY;
    // Today's shift is squeezed into the hours that have passed, so the data always ends today.
    const [opens, length] =
      daysAgo === 0 && now < midnight + 12 * HOUR
        ? [midnight + 30 * MINUTE, (now - midnight) / 2]
        : [midnight + 9 * HOUR, 8 * HOUR];
    const reviewers = Object.keys(plan.rota);
    const cardsEach =
      (plan.cards * ([0, 6].includes(new Date(midnight).getUTCDay()) ? WEEKEND_SHARE : 1)) / reviewers.length;
    const events: SentEvent[] = [];

    for (const reviewer of reviewers) {
      const cards = Math.round(cardsEach * (0.75 + 0.5 * random()));
      const sittings = Math.ceil(cards / (plan.sitting ?? 8));
      let freeAt = 0;
      for (let sitting = 0; sitting < sittings; sitting++) {
        freeAt = Math.max(freeAt, opens + ((sitting + 0.5 * random()) * length) / sittings);
        for (let place = 1; place <= Math.floor((cards + sitting) / sittings); place++) {
          const turn = {
            reviewer,
            temperament: temperamentOf(reviewer),
            shownAt: freeAt + 2 * SECOND,
            place,
          };
          const life = lifeOf(random, scenario, plan, turn, easeOf);
          events.push(...life.events);
          freeAt = life.freeAt;
        }
      }
    }

    const happened = events.filter(({ at }) => Date.parse(at) <= now);
    const gated = happened.flatMap((event) =>
      event.type === 'requested' && !event.test ? event.action : [],
    );
    const tallies = [...new Set(gated)].map((action): SentEvent => {
      const count = Math.round(gated.filter((other) => other === action).length * (1 / plan.gateRate - 1));
      return {
        id: `tally.${midnight}.${action}`,
        type: 'tallied',
        gate: scenario.gate,
        at: new Date(Math.min(now, opens + length)).toISOString(),
        action,
        count,
      };
    });
    yield [...happened, ...tallies];
  }
}
