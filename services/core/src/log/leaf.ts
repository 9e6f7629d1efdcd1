import type { Source } from '../events/operations';
import { sha256Hex } from './hashing';

/** What the tree commits to for one entry. None of it is personal, so it outlives an erasure. */
export interface Leaf {
  /** UTC, to the millisecond. */
  at: string;
  digest: string;
  gate: string | null;
  receivedAt: string;
  requestId: string | null;
  source: Source;
  type: string;
}

/** Binds a leaf to a body. Without the salt, a guess at an erased body cannot be confirmed. */
export const bodyDigest = (saltHex: string, canonicalBody: string): string =>
  sha256Hex(saltHex + canonicalBody);

/** The leaf as canonical JSON: the bytes that are hashed under RFC 6962. */
export const encodeLeaf = ({ at, digest, gate, receivedAt, requestId, source, type }: Leaf): string =>
  `{"at":"${at}","digest":"${digest}","gate":${JSON.stringify(gate)},"receivedAt":"${receivedAt}",` +
  `"requestId":${JSON.stringify(requestId)},"source":"${source}","type":"${type}"}`;
