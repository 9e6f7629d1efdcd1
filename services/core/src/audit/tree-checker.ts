import { type Checkpoint, Unproven } from '../log/signed-note';
import { Frontier } from '../log/tree';
import { nameOf, type Opened } from './entry-checker';

/** Recomputes the tree from every leaf in order, in constant memory, and holds it against signed checkpoints. */
export class TreeChecker {
  private readonly frontier = new Frontier();

  constructor(private readonly kept?: Checkpoint) {
    this.compareWithKept();
  }

  get size(): number {
    return this.frontier.size;
  }

  add({ index, hash }: Opened): void {
    if (index !== this.size)
      throw new Unproven(`${nameOf(this.size)} is missing: entry ${index} stands in its place.`);
    this.frontier.append(hash);
    this.compareWithKept();
  }

  /** Requires that the leaves so far are exactly those of this checkpoint. */
  reach({ size, root }: Checkpoint): void {
    const promised = Math.max(size, this.kept?.size ?? 0);
    if (this.size < promised) {
      const by = size === promised ? 'its own checkpoint' : 'the kept checkpoint';
      throw new Unproven(
        `${nameOf(this.size)} is missing: the log ends there, and ${by} covers ${promised} entries.`,
      );
    }
    if (this.size > size) throw new Unproven(`${nameOf(size)} is not covered by the checkpoint.`);
    if (this.frontier.root() !== root)
      throw new Unproven(
        `Entries 0 to ${size - 1} do not give the signed root: they were changed or reordered.`,
      );
  }

  private compareWithKept(): void {
    if (this.kept?.size !== this.size || this.frontier.root() === this.kept.root) return;
    throw new Unproven(
      `Entries 0 to ${this.size - 1} are not those of the kept checkpoint: the log was rewritten.`,
    );
  }
}
