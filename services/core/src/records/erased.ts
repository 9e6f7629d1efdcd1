// How to recognise what an erasure leaves behind.
import type { Json } from '../events/fields';

/** The operation that records an erasure and commits to what it left. */
export const CONTENT_ERASED = 'content_erased';

export const ERASED_MARK = '$erased';

/** The erasure that replaced this payload, or undefined when it is the payload as sent. */
export function erasureOf(payload: Json | undefined): Json | undefined {
  if (typeof payload !== 'object' || payload === null || Array.isArray(payload)) return undefined;
  return payload[ERASED_MARK];
}

export const isPseudonym = (name: string): boolean => /^erased-[0-9a-f]{12}$/.test(name);
