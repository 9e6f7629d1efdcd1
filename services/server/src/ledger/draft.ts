import { randomBytes } from 'node:crypto';
import type { LoggedOperation, Source } from '@gatewatch/core/events/operations';
import type { GateEvent } from '@gatewatch/core/events/schema';
import { canonicalJson, sha256Hex } from '@gatewatch/core/log/hashing';
import { bodyDigest } from '@gatewatch/core/log/leaf';

/** An entry that is ready for the log and lacks only its position. */
export interface Draft {
  eventKey: string;
  batchKey: string | null;
  gate: string | null;
  requestId: string | null;
  type: string;
  source: Source;
  at: string;
  salt: string;
  digest: string;
  body: string;
}

const UTC_MILLISECONDS = /:\d\d\.\d{3}Z$/;
const SALT_HEX_LENGTH = 32;
let unusedRandomHex = '';

function freshSalt(): string {
  if (unusedRandomHex === '') unusedRandomHex = randomBytes(4096).toString('hex');
  const salt = unusedRandomHex.slice(0, SALT_HEX_LENGTH);
  unusedRandomHex = unusedRandomHex.slice(SALT_HEX_LENGTH);
  return salt;
}

/** Labels hold no newline, so joining on one is unambiguous. */
const keyOf = (...labels: (string | undefined)[]): string => sha256Hex(labels.join('\n')).slice(0, 32);

export function draftOf(content: GateEvent | LoggedOperation, source: Source): Draft {
  const body = canonicalJson(content);
  const salt = freshSalt();
  const at = UTC_MILLISECONDS.test(content.at) ? content.at : new Date(content.at).toISOString();
  const batched = 'batchId' in content && content.batchId !== undefined;
  return {
    eventKey: keyOf(content.gate, content.id),
    // With the day, so that a gate whose batch numbers start again does not have all their history refolded.
    batchKey: batched ? keyOf(content.gate, content.reviewer, content.batchId, at.slice(0, 10)) : null,
    gate: content.gate ?? null,
    requestId: ('requestId' in content && content.requestId) || null,
    type: content.type,
    source,
    at,
    salt,
    digest: bodyDigest(salt, body),
    body,
  };
}
