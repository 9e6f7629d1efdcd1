import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../events/fields';
import { valueAt } from '../events/json-path';
import type { EventOf } from '../events/schema';
import { canonicalJson, sha256Hex } from '../log/hashing';
import { DAY } from '../time/calendar';
import { erasureOf } from './erased';

/** How long a rejection makes the approval of the same payload an exception. */
export const REJECTION_STANDS = 7 * DAY;

/** False when either is unknown. What an erasure left can be compared only with what the same erasure left. */
export const payloadsDiffer = (a: Json | undefined, b: Json | undefined): boolean =>
  a !== undefined && b !== undefined && erasureOf(a) === erasureOf(b) && !isDeepStrictEqual(a, b);

/** Equal for two requests that ask for the same thing. */
export function askingKey({ action, payload }: EventOf<'requested'>, secret = ''): string | undefined {
  if (payload === undefined || payload === null || erasureOf(payload) !== undefined) return undefined;
  return sha256Hex(secret + canonicalJson([action, payload])).slice(0, 16);
}

function numberIn(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

function numbersIn(value: Json | undefined, path: string[] = []): { path: string; value: number }[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, inner]) => numbersIn(inner, [...path, key]));
  }
  const number = numberIn(value);
  return number === undefined ? [] : [{ path: path.join('.'), value: number }];
}

/** Where a request's payload keeps its amount: under that name, or wherever the declared amount stands. */
function amountPath(requested: EventOf<'requested'> | undefined): string {
  const numbers = numbersIn(requested?.payload);
  const found =
    numbers.find(({ path }) => path === 'amount') ??
    numbers.find(({ path }) => /amount[^.]*$/i.test(path)) ??
    numbers.find(({ value }) => value === requested?.amount);
  return found?.path ?? 'amount';
}

/** The amount in a version of a request's payload, in the payload's own unit. */
export const amountIn = (
  payload: Json | undefined,
  requested: EventOf<'requested'> | undefined,
): number | undefined => numberIn(valueAt(payload, amountPath(requested)));
