// How a canary takes on the look of a gate's own requests.
import type { EventOf } from '../events/schema';
import { below, pick, type Random } from '../statistics/random';
import type { Canary } from './contract';
import { disguise, fillPattern } from './invented';

/** Recent real requests of one action, newest first. */
export type Donors = EventOf<'requested'>[];

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** With fewer random bits, an invented id might one day be a real request's. */
const SAFE_BITS = 48;
const NEWEST = 12;

function randomUuid(random: Random): string {
  const digit = (symbol: string) => pick(random, [...(symbol === 'y' ? '89ab' : '0123456789abcdef')]);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

/**
 * An id like the gate's newest, drawn again wherever its recent ids vary. Ids that are counted up
 * cannot be imitated safely: they get a random ending, and `passes` is false.
 */
export function imitateId(random: Random, ids: string[]): { id: string; passes: boolean } {
  const [newest] = ids;
  if (newest === undefined) return { id: randomUuid(random), passes: true };
  const alike = ids.map((id) => [...id]).filter((id) => id.length === [...newest].length);
  let bits = 0;
  const id = [...newest].map((character, place) => {
    if (new Set(alike.slice(0, NEWEST).map((other) => other[place])).size < 3) return character;
    const seen = [...new Set(alike.map((other) => other[place] as string))];
    bits += Math.log2(seen.length);
    return pick(random, seen);
  });
  if (bits >= SAFE_BITS) return { id: id.join(''), passes: true };
  if (UUID.test(newest)) return { id: randomUuid(random), passes: true };
  return { id: `${id.slice(0, 240).join('')}${fillPattern(random, '?#?#?#?#?#?#')}`, passes: false };
}

const trailingZeros = (whole: number): number =>
  whole === 0 ? 0 : (/0*$/.exec(String(whole))?.[0].length ?? 0);

const PRICE_ENDINGS = [0, 25, 50, 75, 90, 95, 99];

/** Near a real amount and exactly as round. Where it can be, it is another amount, so the two never look like twins. */
export function imitateAmount(random: Random, real: number): number {
  const whole = Math.trunc(Math.abs(real));
  const unit = 10 ** trailingZeros(whole);
  const draws = Array.from({ length: 8 }, () => Math.round((whole * (0.75 + 0.55 * random())) / unit) * unit);
  const near =
    draws.find((draw) => draw !== whole && draw !== 0 && trailingZeros(draw) === trailingZeros(whole)) ??
    whole;
  const cents = Math.round((Math.abs(real) - whole) * 100);
  const ending = PRICE_ENDINGS.includes(cents) ? cents : 1 + below(random, 98);
  return (Math.sign(real) * (near * 100 + ending)) / 100;
}

const FEWEST_TO_JUDGE = 20;
const COMMON_SHARE = 0.15;

/** Keeps a label that many requests share, which describes the gate. Any other may describe a customer. */
function keepIfCommon(
  random: Random,
  donors: Donors,
  labelsOf: (donor: Donors[number]) => (string | undefined)[],
) {
  return (text: string): string => {
    const sharing = donors.filter((donor) => labelsOf(donor).includes(text)).length;
    const common = sharing >= COMMON_SHARE * Math.max(donors.length, FEWEST_TO_JUDGE);
    return common && !text.includes('@') ? text : disguise(random, text);
  };
}

/** A canary without what is settled when it is claimed: its id, and its deadline. */
export type Prepared = Omit<Canary, 'requestId' | 'expiresAt'> & { expiresInMs?: number };

export type Content = Pick<Canary, 'action' | 'payload' | 'facts' | 'amount'> & { refs: string[] };

/** Gives invented content the other fields of a real request, and only those that the real one has. */
export function dressLike(
  random: Random,
  content: Content,
  donor: Donors[number] | undefined,
  donors: Donors,
): Prepared {
  if (!donor) return content;
  const { currency, triggers, route, reversible, agent, quorum, eligible, refs, tags, requester, expiresAt } =
    donor;
  const tag = keepIfCommon(random, donors, (other) => Object.values(other.tags ?? []));
  const ref = (real: string, index: number) => content.refs[index] ?? disguise(random, real);
  const inShapeOf = (real: typeof refs, change: (text: string, index: number) => string) =>
    Array.isArray(real)
      ? real.map(change)
      : real &&
        Object.fromEntries(Object.entries(real).map(([key, text], index) => [key, change(text, index)]));
  return {
    ...content,
    ...{ currency, triggers, route, reversible, agent, quorum, eligible },
    amount: donor.amount === undefined ? undefined : (content.amount ?? imitateAmount(random, donor.amount)),
    refs: inShapeOf(refs, ref),
    tags: inShapeOf(tags, tag),
    requester: requester && keepIfCommon(random, donors, (other) => [other.requester])(requester),
    expiresInMs:
      expiresAt === undefined || donor.timing ? undefined : Date.parse(expiresAt) - Date.parse(donor.at),
  };
}
