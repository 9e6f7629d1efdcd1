import type { SentEvent } from '@gatewatch/core/events/schema';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { below, pick, seededRandom, standardNormal } from '@gatewatch/core/statistics/random';
import { DAY } from '@gatewatch/core/time/calendar';

export interface Shape {
  requests: number;
  days?: number;
  gates?: number;
  reviewers?: number;
  cardBytes?: number;
  /** Requests come in no order of time. */
  shuffled?: boolean;
  /** Keeps the ids of one load apart from another's. */
  seed?: number;
}

export const ACTIONS = ['refund', 'credit', 'send_reply', 'update_contact', 'cancel_order', 'grant_access'];
const SYLLABLES = ['ka', 'lo', 'mi', 'ren', 'tor', 'sa', 'vel', 'un', 'dor', 'pe', 'ish', 'na'];

export const gateOf = (n: number, { gates = 1 }: Shape): string => `gate-${n % gates}`;
/** Ids are random, as real ones are, which is the hard case for an index. */
export const requestIdOf = (n: number, { seed = 1 }: Shape): string =>
  `req_${sha256Hex(`${seed} ${n}`).slice(0, 24)}`;
export const invoiceOf = (n: number): string => `in_${1_000_000 + n}`;

/** Simulated requests of four events each, ending now. One in twenty is a known-bad test. */
export function* traffic(shape: Shape): Generator<SentEvent[]> {
  const { requests, days = 28, reviewers = 20, cardBytes = 650, shuffled = false, seed = 1 } = shape;
  const random = seededRandom(seed);
  const word = () => Array.from({ length: 2 + below(random, 3) }, () => pick(random, SYLLABLES)).join('');
  const prose = Array.from({ length: 40_000 + cardBytes }, word).join(' ');
  const start = Date.now() - days * DAY - 3_600_000;

  for (let n = 0; n < requests; n++) {
    const [gate, requestId, invoice] = [gateOf(n, shape), requestIdOf(n, shape), invoiceOf(n)];
    const requestedAt = start + (shuffled ? random() : n / requests) * days * DAY;
    const decidedAt = requestedAt + 60_000 + 12_000 * Math.exp(0.6 * standardNormal(random));
    const of = (step: number, time: number) => ({
      id: `${requestId}.${step}`,
      gate,
      requestId,
      at: new Date(time).toISOString(),
    });
    const [action, reviewer, amount] = [
      pick(random, ACTIONS),
      `reviewer-${below(random, reviewers)}`,
      below(random, 90_000) / 100,
    ];
    const payload = { invoice, amount };
    const test =
      random() < 0.05 ? { kind: 'bad' as const, template: `template-${below(random, 12)}` } : undefined;
    const outcome = random() < (test ? 0.6 : 0.06) ? 'reject' : 'approve';
    const from = below(random, prose.length - cardBytes);
    const content = `${action} ${amount} on ${invoice}\n${prose.slice(from, from + cardBytes - 32)}`;
    yield [
      {
        ...of(0, requestedAt),
        type: 'requested',
        action,
        payload,
        amount,
        currency: 'USD',
        refs: [invoice],
        triggers: ['over_ceiling'],
        test,
      },
      {
        ...of(1, requestedAt + 60_000),
        type: 'shown',
        reviewer,
        card: { version: pick(random, ['v1', 'v2']), content },
      },
      { ...of(2, decidedAt), type: 'decided', reviewer, outcome },
      outcome === 'approve' && !test
        ? { ...of(3, decidedAt + 500), type: 'executed', action, payload }
        : { ...of(3, decidedAt - 500), type: 'trace_opened', reviewer },
    ];
  }
}

/** The same events as JSON bodies of `size` events each. */
export function* bodies(shape: Shape, size: number): Generator<string> {
  let events: SentEvent[] = [];
  for (const request of traffic(shape)) {
    for (const event of request) {
      if (events.push(event) < size) continue;
      yield JSON.stringify(size === 1 ? event : events);
      events = [];
    }
  }
  if (events.length > 0) yield JSON.stringify(events);
}
