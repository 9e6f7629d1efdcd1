// What is left of a request once its content is erased: enough for the same counts and the same
// exceptions, and nothing that anyone wrote. Every field is kept by name, so a new one is erased by default.
import type { Json } from '../events/fields';
import { valueAt } from '../events/json-path';
import type { Entry, LoggedOperation } from '../events/operations';
import type { Card, GateEvent } from '../events/schema';
import { wordsOn } from '../fold/reading';
import { showsDefect, testOf } from '../fold/test-result';
import { requestOf, timelineOf } from '../fold/timeline';
import { canonicalJson } from '../log/hashing';
import { SIMULATED_TAG } from '../metrics/gate-summary';
import { CONTENT_ERASED, ERASED_MARK, erasureOf } from '../records/erased';
import { amountIn } from '../records/payloads';

const ERASED_TEXT = '[erased]';
const KEPT_OF_EVENTS = new Set(
  `type gate requestId at timing action amount currency triggers route reversible agent expiresAt quorum
   supersedes test surface outcome by readMs scope then`.split(/\s+/),
);
const KEPT_OF_OPERATIONS = new Set('kind action template family defectField state verdict'.split(' '));

export interface Erasing {
  /** Random, and the same for every entry of one erasure. */
  id: string;
  pseudonymOf(name: string): string;
}

const ifGiven = <Value, Result>(value: Value | undefined, change: (value: Value) => Result) =>
  value === undefined ? undefined : change(value);

function operationResidue(operation: LoggedOperation, { pseudonymOf }: Erasing): LoggedOperation {
  const detail = Object.entries(operation.detail).flatMap(([name, value]): [string, Json | undefined][] => {
    if (KEPT_OF_OPERATIONS.has(name) || typeof value === 'boolean') return [[name, value]];
    return typeof value === 'string' ? [[name, ERASED_TEXT]] : [];
  });
  const actor = operation.actor === 'gatewatch' ? operation.actor : pseudonymOf(operation.actor);
  return { ...operation, actor, detail: Object.fromEntries(detail) };
}

/** The body that replaces each entry's, by position. Earlier erasures stay as they are. */
export function requestResidues(entries: readonly Entry[], erasing: Erasing): Map<number, object> {
  const timeline = timelineOf(entries);
  const requested = requestOf(timeline)?.event;
  const test = testOf(timeline);
  // Ids order the events that share a time, so their order is kept.
  const ids = entries.map(({ body }) => body.id).sort();
  const rankOf = new Map(ids.map((id, rank) => [id, String(rank).padStart(String(ids.length).length, '0')]));

  const likenesses = new Map<string, number>();
  const likenessOf = (value: Json | undefined): number => {
    const text = canonicalJson(value === undefined ? [] : [value]);
    if (!likenesses.has(text)) likenesses.set(text, likenesses.size);
    return likenesses.get(text) as number;
  };

  /** Whether an edit mended a test's defect must still be told. */
  function defectOf(payload: Json, field: string): object {
    const path = valueAt(requested?.payload, field) === undefined ? field.replace(/^payload\./, '') : field;
    const likeness: Json = likenessOf(valueAt(payload, path));
    return field.split('.').reduceRight<Json>((inner, key) => ({ [key]: inner }), likeness) as object;
  }

  function payloadOf(payload: Json): object | Json {
    if (erasureOf(payload) !== undefined) return payload;
    const kept = test?.defectField
      ? defectOf(payload, test.defectField)
      : { amount: amountIn(payload, requested) };
    return { ...kept, [ERASED_MARK]: erasing.id, erased: likenessOf(payload) };
  }

  const cardOf = (card: Card): Card => ({
    version: card.version,
    erasedWords: wordsOn(card),
    erasedShowedDefect: test && showsDefect(test, timeline, card),
  });

  function eventResidue(event: GateEvent): object {
    const sent = event as Partial<Record<'reviewer' | 'requester' | 'actor' | 'batchId', string>> & {
      eligible?: string[];
      tags?: object;
      payload?: Json;
      editedPayload?: Json;
      card?: Card;
      reason?: string | { code?: string; text?: string };
    };
    return {
      ...Object.fromEntries(Object.entries(event).filter(([name]) => KEPT_OF_EVENTS.has(name))),
      id: `erased-${rankOf.get(event.id)}`,
      reviewer: ifGiven(sent.reviewer, erasing.pseudonymOf),
      requester: ifGiven(sent.requester, erasing.pseudonymOf),
      actor: ifGiven(sent.actor, erasing.pseudonymOf),
      eligible: sent.eligible?.map((name) => erasing.pseudonymOf(name)),
      batchId: sent.batchId && ERASED_TEXT,
      tags: Array.isArray(sent.tags) ? sent.tags.filter((tag) => tag === SIMULATED_TAG) : undefined,
      payload: ifGiven(sent.payload, payloadOf),
      editedPayload: ifGiven(sent.editedPayload, payloadOf),
      card: ifGiven(sent.card, cardOf),
      reason: ifGiven(sent.reason, (reason) =>
        typeof reason === 'string' ? ERASED_TEXT : { code: reason.code, text: reason.text && ERASED_TEXT },
      ),
    };
  }

  const residues = new Map<number, object>();
  for (const entry of entries) {
    if (entry.source !== 'gatewatch') residues.set(entry.position, eventResidue(entry.body));
    else if (entry.body.type !== CONTENT_ERASED)
      residues.set(entry.position, operationResidue(entry.body, erasing));
  }
  return residues;
}
