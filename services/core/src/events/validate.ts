import { z } from 'zod';
import { type Fault, faultsOf, plainMessages } from './faults';
import { LIMITS } from './limits';

export type Validated<Item> = { items: Item[] } | { faults: Fault[]; pastLimit: boolean };

const FREE_FORM = new Set(['payload', 'facts', 'editedPayload']);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Many JSON writers spell a missing field as null. Inside free-form fields a null is data, and stays. */
function dropNullFields(fields: Record<string, unknown>): void {
  for (const key in fields) {
    const value = fields[key];
    if (value === null && !Array.isArray(fields)) Reflect.deleteProperty(fields, key);
    else if (isRecord(value) && !FREE_FORM.has(key)) dropNullFields(value);
  }
}

interface Unstorable {
  cause: 'nesting' | 'number';
  path: string[];
}

/** Finds nesting past the limit, or a number that JSON parsing may already have rounded. */
function findUnstorable(value: unknown, depth: number): Unstorable | undefined {
  if (typeof value === 'number') {
    return Math.abs(value) > Number.MAX_SAFE_INTEGER ? { cause: 'number', path: [] } : undefined;
  }
  if (!isRecord(value)) return undefined;
  if (depth > LIMITS.nesting) return { cause: 'nesting', path: [] };
  for (const key in value) {
    const found = findUnstorable(value[key], depth + 1);
    if (found) return { cause: found.cause, path: [key, ...found.path] };
  }
  return undefined;
}

function cardIsTooLarge(item: unknown): boolean {
  if (!isRecord(item) || !isRecord(item.card)) return false;
  const { content, elements, encoding } = item.card;
  const contentBytes =
    typeof content === 'string' ? Buffer.byteLength(content, encoding === 'base64' ? 'base64' : 'utf8') : 0;
  return contentBytes + (elements ? Buffer.byteLength(JSON.stringify(elements)) : 0) > LIMITS.bytesPerCard;
}

/** Checks every item of a call. Items are returned as sent, without defaults, so the ledger holds what the gate said. */
export function validateItems<Item>(schema: z.ZodType<Item>, items: unknown[]): Validated<Item> {
  const faults: Fault[] = [];
  const pastLimit = (fault: Fault) => ({ faults: [fault], pastLimit: true });

  for (const [index, item] of items.entries()) {
    const unstorable = findUnstorable(item, 1);
    if (unstorable?.cause === 'nesting') {
      const message = `is nested deeper than ${LIMITS.nesting} levels; flatten it`;
      return pastLimit({ index, field: unstorable.path[0] ?? '', message });
    }
    if (unstorable) {
      const message = 'is too large a number to keep exactly; send it as a string';
      faults.push({ index, field: unstorable.path.join('.'), message });
      continue;
    }
    if (cardIsTooLarge(item))
      return pastLimit({ index, field: 'card', message: 'is over 1 MiB; send a smaller card' });

    if (isRecord(item)) dropNullFields(item);
    if (z.validate(schema, item)) continue;
    const issues = schema.safeParse(item, { error: plainMessages }).error?.issues ?? [];
    for (const fault of faultsOf(issues)) faults.push({ index, ...fault });
  }
  return faults.length > 0 ? { faults, pastLimit: false } : { items: items as Item[] };
}
