// Hides reviewers' names in a reply, for gates that show pseudonyms or only totals.
import type { Json } from '../events/fields';

export const ANYONE = 'A reviewer';

export interface Mask {
  /** Figures about one person are left out altogether. */
  totalsOnly: boolean;
  /** Undefined for a name that is no reviewer's. */
  pseudonymOf(name: string): string | undefined;
}

/** What a gate sent, or a reviewer saw. It is shown as it is or not at all. */
const VERBATIM = new Set(['payload', 'editedPayload', 'facts', 'card']);
const ALWAYS_REVIEWERS = new Set(['reviewer', 'reviewers', 'eligible']);
const PERHAPS_REVIEWERS = new Set(['requester', 'actor']);
/** Gates often build these from a name. */
const DERIVED_IDS = new Set(['id', 'batchId']);

type Fields = { [name: string]: Json };

const isAboutOnePerson = (fields: Fields): boolean =>
  typeof fields.reviewer === 'string' &&
  ['catchRate', 'evidence', 'cardsPerDay'].some((figure) => figure in fields);

function maskField(name: string, value: Json, owner: Fields, mask: Mask): Json | undefined {
  const shown = (person: Json, otherwise: Json) => {
    const pseudonym = typeof person === 'string' ? mask.pseudonymOf(person) : undefined;
    return pseudonym === undefined ? otherwise : mask.totalsOnly ? ANYONE : pseudonym;
  };
  const ofRequest = 'requestId' in owner;
  if (ALWAYS_REVIEWERS.has(name) && typeof value === 'string') return shown(value, ANYONE);
  if (ALWAYS_REVIEWERS.has(name) && Array.isArray(value) && typeof value[0] === 'string')
    return value.map((one) => shown(one, ANYONE));
  if (ofRequest && PERHAPS_REVIEWERS.has(name)) return shown(value, value);
  if (ofRequest && DERIVED_IDS.has(name)) return '';
  // The entries of a proof are the original bytes, names and all.
  if (name === 'proof') return { ...(value as Fields), checkpoint: null, entries: [] };
  return undefined;
}

/** A copy of a reply with each name masked as the nearest enclosing `gate` asks. */
export function maskReply(
  reply: Json,
  maskOf: (gate: string) => Mask | undefined,
  enclosing: Mask | undefined,
): Json | undefined {
  if (typeof reply !== 'object' || reply === null) return reply;
  if (Array.isArray(reply))
    return reply.map((item) => maskReply(item, maskOf, enclosing)).filter((item) => item !== undefined);

  const mask = typeof reply.gate === 'string' ? maskOf(reply.gate) : enclosing;
  if (mask?.totalsOnly && isAboutOnePerson(reply)) return undefined;
  const fields = Object.entries(reply).map(([name, value]): [string, Json] => [
    name,
    VERBATIM.has(name) || value === undefined
      ? value
      : ((mask && maskField(name, value, reply, mask)) ?? maskReply(value, maskOf, mask) ?? null),
  ]);
  return Object.fromEntries(fields);
}

export interface Unmasking {
  /** Until when the caller sees names. Null while they do not. */
  until: string | null;
  allowed: boolean;
}
