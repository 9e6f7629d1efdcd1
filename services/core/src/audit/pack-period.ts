import { DateTime } from 'luxon';
import type { Leaf } from '../log/leaf';
import { addDays } from '../time/calendar';
import type { Manifest } from './pack-manifest';

/** Which entries a pack must hold in full. It takes only the leaf, so a reader can check what was left out. */
export class PackPeriod {
  /** The first instant, and the one after the last, in the form of a leaf's `at`. */
  readonly start: string;
  readonly end: string;

  constructor(private readonly manifest: Manifest) {
    const midnight = (date: string) =>
      DateTime.fromISO(date, { zone: manifest.timeZone }).toJSDate().toISOString();
    this.start = midnight(manifest.from);
    this.end = midnight(addDays(manifest.to, 1));
  }

  /** An event of the gate within the period. Its request belongs to the population. */
  holds({ gate, source, at }: Pick<Leaf, 'gate' | 'source' | 'at'>): boolean {
    return gate === this.manifest.gate && source !== 'gatewatch' && at >= this.start && at < this.end;
  }

  needs(leaf: Pick<Leaf, 'gate' | 'source' | 'at' | 'requestId'>, members: Map<string, unknown>): boolean {
    if (leaf.gate !== this.manifest.gate) return false;
    return (
      this.holds(leaf) ||
      (leaf.requestId === null ? leaf.source === 'gatewatch' : members.has(leaf.requestId))
    );
  }
}
