/**
 * One choice that a file's writer made, such as day or month first. An ambiguous value is read the
 * way that the user named, or the one way that the file's other values show. It is never guessed.
 */
export class Habit<Way extends string> {
  private readonly shown = new Set<Way>();
  /** The first value that could not be read for want of a way. */
  undecided: string | undefined;
  inferred = false;

  constructor(public way: Way | undefined) {}

  /** Records a value that can be read in only one way. */
  show(way: Way): void {
    this.shown.add(way);
  }

  /** Undefined while the way is unknown. What is read meanwhile must not be stored. */
  wayFor(value: string): Way | undefined {
    if (!this.way) this.undecided ??= value;
    return this.way;
  }

  /** After the whole file: adopts the way that it showed. True when the file must now be read again. */
  settle(): boolean {
    if (this.undecided === undefined || this.shown.size !== 1) return false;
    [this.way] = this.shown;
    this.undecided = undefined;
    return (this.inferred = true);
  }
}
