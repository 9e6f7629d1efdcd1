import { bodyDigest } from '@gatewatch/core/log/leaf';
import type { Draft } from './draft';
import type { Stored } from './ledger-table';

export interface Sifted {
  fresh: Draft[];
  /** Indexes of drafts whose id is taken by other content. The call is then refused whole. */
  conflicts: number[];
}

/** An erased entry cannot be compared. It counts as the same, so that a resend never brings it back. */
const isSame = (draft: Draft, { salt, digest }: Stored): boolean =>
  salt === null || bodyDigest(salt, draft.body) === digest;

/** Separates one call's new drafts from its repeats. Unless it conflicts, they join `known` for the next call. */
export function sift(drafts: Draft[], known: Map<string, Stored>): Sifted {
  const sifted: Sifted = { fresh: [], conflicts: [] };
  drafts.forEach((draft, index) => {
    const stored = known.get(draft.eventKey);
    if (!stored) {
      known.set(draft.eventKey, draft);
      sifted.fresh.push(draft);
    } else if (!isSame(draft, stored)) sifted.conflicts.push(index);
  });
  if (sifted.conflicts.length === 0) return sifted;
  for (const draft of sifted.fresh) known.delete(draft.eventKey);
  return { fresh: [], conflicts: sifted.conflicts };
}
