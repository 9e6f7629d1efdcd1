import type { Entry, LoggedOperation } from '../events/operations';
import { sha256Hex } from '../log/hashing';
import { nameOf, type Opened } from './entry-checker';
import type { Manifest } from './pack-manifest';
import { PackPeriod } from './pack-period';
import { Population, type PopulationRow } from './population';

export interface Sampled {
  /** SHA-256 of the seed, a newline and the request's id. The lowest are drawn. */
  rank: string;
  row: PopulationRow;
  entries: Entry[];
}

/**
 * What a pack shows, gathered from the entries of the log in order. The server writes the report from
 * this and `verify` computes it again, so the report can say nothing that the entries do not.
 */
export class Evidence {
  readonly period: PackPeriod;
  readonly population = new Population();
  readonly sample: Sampled[] = [];
  /** What was done to the gate as a whole, at any time. */
  readonly operations: LoggedOperation[] = [];
  /** Actions in the period that were reported only as a count. */
  tallied = 0;
  /** Entries given as a bare hash. Only when there are none is the population proven complete. */
  sealed = 0;
  private readonly open = new Map<string, { entries: Entry[]; inPeriod: boolean }>();

  /** `members` gives the index of each request's last entry, after which it need not be held in memory. */
  constructor(
    readonly manifest: Manifest,
    private readonly members: Map<string, number>,
    private readonly fail: (message: string) => void,
  ) {
    this.period = new PackPeriod(manifest);
  }

  add({ index, leaf, entry }: Opened): void {
    if (!leaf) return void this.sealed++;
    const needed = this.period.needs(leaf, this.members);
    if (!entry)
      return needed ? this.fail(`${nameOf(index, leaf)} belongs in the pack, but was left out.`) : undefined;
    if (!needed) return this.fail(`${nameOf(index, leaf)} does not belong to this gate and period.`);

    const { requestId } = leaf;
    if (requestId === null) {
      if (entry.source === 'gatewatch') this.operations.push(entry.body);
      else if (entry.body.type === 'tallied') this.tallied += entry.body.count;
      return;
    }
    const last = this.members.get(requestId) ?? -1;
    if (index > last) return this.fail(`${nameOf(index, leaf)} is missing from the list of members.`);
    const request = this.open.get(requestId) ?? { entries: [], inPeriod: false };
    request.entries.push(entry);
    request.inPeriod ||= this.period.holds(leaf);
    this.open.set(requestId, request);
    if (index === last) this.complete(requestId);
  }

  close(): void {
    for (const requestId of this.open.keys()) this.complete(requestId);
    if (this.population.rows.length < this.members.size) {
      const present = new Set(this.population.rows.map(({ requestId }) => requestId));
      const absent = [...this.members.keys()].find((requestId) => !present.has(requestId));
      this.fail(`Request ${JSON.stringify(absent)} is listed as a member, but has no event in the period.`);
    }
    this.population.close(this.operations);
  }

  private complete(requestId: string): void {
    const request = this.open.get(requestId);
    this.open.delete(requestId);
    if (!request?.inPeriod) return;
    const row = this.population.add(requestId, request.entries);
    const { seed, sampleSize } = this.manifest;
    if (seed === null || row.test) return;
    const rank = sha256Hex(`${seed}\n${requestId}`);
    const place = this.sample.findLastIndex((drawn) => drawn.rank < rank) + 1;
    if (place >= sampleSize) return;
    this.sample.splice(place, 0, { rank, row, entries: request.entries });
    this.sample.length = Math.min(this.sample.length, sampleSize);
  }
}
