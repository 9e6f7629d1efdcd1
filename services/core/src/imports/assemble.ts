import { eventSchema, REASON_CODES } from '../events/schema';
import type { Value } from './cells';
import type { Field } from './fields';
import type { Quantity } from './numbers';

export type Values = Partial<Record<Field, Value>>;

/** A decision or an event that has not been validated. Its times are still Moments. */
export type Unchecked = Record<string, unknown>;

const EVENT_KEYS = new Map<unknown, Set<string>>(
  eventSchema.options.map(({ shape }) => [shape.type.value, new Set(Object.keys(shape))]),
);

export const isEventType = (type: unknown): boolean => EVENT_KEYS.has(type);

export const eventHas = (type: unknown, key: string): boolean => EVENT_KEYS.get(type)?.has(key) ?? false;

/** Fields that only events have. */
export const EVENT_FIELDS: Field[] = ['type', 'at', 'surface', 'then', 'actor', 'count'];

/** Where a field goes in a decision or an event, when not under its own name. */
const PATHS: Partial<Record<Field, [string, string]>> = {
  reason: ['reason', 'text'],
  reasonCode: ['reason', 'code'],
  cardVersion: ['card', 'version'],
  cardContent: ['card', 'content'],
  cardMediaType: ['card', 'mediaType'],
  cardEncoding: ['card', 'encoding'],
  cardElements: ['card', 'elements'],
  testKind: ['test', 'kind'],
  template: ['test', 'template'],
  defectField: ['test', 'defectField'],
  agentName: ['agent', 'name'],
  agentVersion: ['agent', 'version'],
};

/** The field behind a path that validation found fault with. */
export function fieldAt(path: string): string {
  const nested = Object.entries(PATHS).find(([, parts]) => path.startsWith(parts.join('.')));
  return nested?.[0] ?? (path.split('.')[0] as string);
}

const ONLY_IN_FILES = new Set(['knownBad', 'canary', 'readSeconds', 'decidedTime']);

/** Turns the fields that only files have into those of the API. */
function translate(values: Values): Values {
  const { knownBad, canary, readSeconds } = values;
  if (canary === true || knownBad === true) values.testKind ??= 'bad';
  if (knownBad === false) values.testKind ??= 'good';
  if (values.testKind === undefined && (values.template ?? values.defectField))
    values.template = values.defectField = undefined;
  if (typeof readSeconds === 'number') values.readMs ??= Math.round(readSeconds * 1e6) / 1000;
  if (values.amount !== undefined) {
    const { value, unit } = values.amount as Quantity;
    values.amount = value;
    values.currency ??= unit;
  }
  const code = typeof values.reason === 'string' && values.reason.trim().toLowerCase().replaceAll(' ', '_');
  if (values.reasonCode === undefined && REASON_CODES.some((known) => known === code)) {
    values.reasonCode = code;
    values.reason = undefined;
  }
  return values;
}

function nest(values: Values, keeps: (key: string) => boolean): Unchecked {
  const item: Unchecked = {};
  for (const field in values) {
    const value = values[field as Field];
    const path = PATHS[field as Field];
    if (value === undefined || ONLY_IN_FILES.has(field) || !keeps(path?.[0] ?? field)) continue;
    if (path) ((item[path[0]] ??= {}) as Unchecked)[path[1]] = value;
    else item[field] = value;
  }
  return item;
}

export function assembleDecision(values: Values): Unchecked {
  const translated = translate(values);
  translated.requestId ??= values.id;
  translated.decidedAt ??= values.at;
  return nest(translated, (key) => key !== 'id' && !EVENT_FIELDS.includes(key as Field));
}

/** A table of events has columns for every type; each row takes those of its own. */
export function assembleEvent(values: Values): Unchecked {
  const translated = translate(values);
  translated.at ??= values.decidedAt;
  return nest(translated, (key) => eventHas(values.type, key));
}
