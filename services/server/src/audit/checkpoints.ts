import { combineSubtrees, subtreesOf } from '@gatewatch/core/log/tree';
import type { Range } from '@gatewatch/core/log/proofs';
import { Injectable } from '@nestjs/common';
import { LedgerReader } from '../ledger/ledger-reader';
import { SigningKey } from './signing-key';

export interface Signed {
  note: string;
  verifierKey: string;
  size: number;
  root: string;
}

@Injectable()
export class Checkpoints {
  constructor(
    private readonly key: SigningKey,
    private readonly ledger: LedgerReader,
  ) {}

  /** The signed checkpoint of the log as it stands, in the C2SP tlog-checkpoint format. */
  async current(): Promise<string> {
    return (await this.sign()).note;
  }

  async sign(): Promise<Signed> {
    const signer = await this.key.get();
    const size = await this.ledger.size();
    const root = await this.ledger.rootAt(size);
    return { note: signer.checkpoint(size, root), verifierKey: signer.verifierKey, size, root };
  }

  /** The hashes of any number of proofs, in one read of O(log n) rows for each. */
  async hashesOf(proofs: Range[][]): Promise<string[][]> {
    const subtrees = proofs.map((ranges) => ranges.map(([start, end]) => subtreesOf(start, end)));
    const hashes = await this.ledger.subtreeHashes(subtrees.flat(2));
    let next = 0;
    return subtrees.map((proof) =>
      proof.map(({ length }) => combineSubtrees(hashes.slice(next, (next += length)))),
    );
  }
}
