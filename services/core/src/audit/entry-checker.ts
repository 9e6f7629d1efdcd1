import type { Entry, LoggedOperation } from '../events/operations';
import { sha256Hex } from '../log/hashing';
import { bodyDigest, type Leaf } from '../log/leaf';
import { Unproven } from '../log/signed-note';
import { leafHash } from '../log/tree';
import { CONTENT_ERASED } from '../records/erased';
import type { AnyEntry } from './log-entry';

export interface Opened {
  index: number;
  /** Hex. Computed from the leaf wherever there is one. */
  hash: string;
  leaf?: Leaf;
  entry?: Entry;
}

/** An erasure's commitment: the index of an entry, and the hash of what it left there. */
export type Residue = [index: number, hash: string];

export const nameOf = (index: number, leaf?: Leaf): string =>
  `Entry ${index}${leaf ? ` (${leaf.type}${leaf.requestId ? `, request ${JSON.stringify(leaf.requestId)}` : ''})` : ''}`;

const agrees = (body: Entry['body'], leaf: Leaf): boolean =>
  body.type === leaf.type &&
  (body.gate ?? null) === leaf.gate &&
  (('requestId' in body && body.requestId) || null) === leaf.requestId &&
  (body.at === leaf.at || Date.parse(body.at) === Date.parse(leaf.at));

/**
 * Opens entries, given in the order of the log, and reports each whose content is not what its leaf
 * commits to. An erased entry must be exactly what a later erasure, itself in the log, says it left.
 */
export class EntryChecker {
  erased = 0;
  private readonly unexplained = new Map<number, string>();

  constructor(
    private readonly fail: (message: string) => void = (message) => {
      throw new Unproven(message);
    },
  ) {}

  open(given: AnyEntry): Opened {
    const { index } = given;
    const stored = Buffer.from(given.hash, 'base64').toString('hex');
    if (!('leaf' in given)) return { index, hash: stored };

    const text = Buffer.from(given.leaf, 'base64').toString();
    const hash = leafHash(text);
    const leaf = this.parse<Leaf>(text, index);
    if (hash !== stored)
      this.fail(`${nameOf(index, leaf)} was changed or moved: its leaf does not have its hash.`);
    if (!leaf || !('body' in given)) return { index, hash, leaf };

    const erased = given.salt === null;
    if (
      given.salt !== null &&
      (given.salt.length !== 32 || bodyDigest(given.salt, given.body) !== leaf.digest)
    )
      this.fail(`${nameOf(index, leaf)} was changed: its content does not match its digest.`);
    const body = this.parse<Entry['body']>(given.body, index);
    if (!body) return { index, hash, leaf };
    if (!agrees(body, leaf))
      this.fail(`${nameOf(index, leaf)} was changed: its content contradicts its leaf.`);

    if (erased) {
      this.erased++;
      this.unexplained.set(index, sha256Hex(given.body));
    }
    if (leaf.type === CONTENT_ERASED && leaf.source === 'gatewatch') this.explain(body as LoggedOperation);
    const receivedAt = Date.parse(leaf.receivedAt);
    const entry = { position: index + 1, receivedAt, source: leaf.source, erased, body } as Entry;
    return { index, hash, leaf, entry };
  }

  /** Whether an erased entry is still waiting for the erasure that accounts for it. */
  get waiting(): boolean {
    return this.unexplained.size > 0;
  }

  finish(): void {
    for (const index of this.unexplained.keys())
      this.fail(`${nameOf(index)} was changed: it is marked as erased, but no erasure on record left it so.`);
  }

  private explain({ detail }: LoggedOperation): void {
    for (const [index, hash] of (detail.residues ?? []) as Residue[]) {
      if (this.unexplained.get(index) === hash) this.unexplained.delete(index);
    }
  }

  private parse<Value extends object>(text: string, index: number): Value | undefined {
    try {
      const value: unknown = JSON.parse(text);
      if (typeof value === 'object' && value !== null) return value as Value;
    } catch {
      // Reported below.
    }
    this.fail(`${nameOf(index)} was changed: it is no longer a JSON object.`);
    return undefined;
  }
}
