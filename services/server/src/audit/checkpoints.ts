import { combineSubtrees, type Subtree, subtreesOf } from '@gatewatch/core/log/tree';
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

const nameOf = ({ position, level }: Subtree): string => `${position} ${level}`;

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
    // The proofs of one record share nearly all of their nodes.
    const distinct = new Map(subtrees.flat(2).map((subtree) => [nameOf(subtree), subtree]));
    const hashes = await this.ledger.subtreeHashes([...distinct.values()]);
    const hashOf = new Map([...distinct.keys()].map((name, number) => [name, hashes[number] ?? '']));
    return subtrees.map((proof) =>
      proof.map((range) => combineSubtrees(range.map((subtree) => hashOf.get(nameOf(subtree)) as string))),
    );
  }
}
