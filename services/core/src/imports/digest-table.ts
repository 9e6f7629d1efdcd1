/** Maps hex digests to whole numbers above zero, in 12 bytes a slot: a Map would not fit ten million. */
export class DigestTable {
  private keys = new Float64Array(1024);
  private values = new Uint32Array(1024);
  private size = 0;

  /** Replaces a digest's value, which is 0 at first, and returns the new one. */
  update(digest: string, change: (value: number) => number): number {
    const key = parseInt(digest.slice(0, 13), 16);
    const slot = this.slotOf(key);
    const before = this.values[slot] as number;
    const after = change(before);
    this.keys[slot] = key;
    this.values[slot] = after;
    if (before === 0 && ++this.size > this.keys.length * 0.7) this.grow();
    return after;
  }

  private slotOf(key: number): number {
    let slot = key % this.keys.length;
    while (this.values[slot] !== 0 && this.keys[slot] !== key) slot = (slot + 1) % this.keys.length;
    return slot;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Float64Array(keys.length * 2);
    this.values = new Uint32Array(keys.length * 2);
    keys.forEach((key, from) => {
      if (values[from] === 0) return;
      const slot = this.slotOf(key);
      this.keys[slot] = key;
      this.values[slot] = values[from] as number;
    });
  }
}
