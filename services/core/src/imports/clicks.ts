import { sha256Hex } from '../log/hashing';
import { MINUTE, SECOND } from '../time/calendar';
import { DigestTable } from './digest-table';
import type { Item } from './row-reader';

/** A gate may take a while to log every request of one click. */
const LONGEST_CLICK = 5 * MINUTE;

export const NOT_ONE_CLICK =
  'is also on a decision minutes away, but a batch is one click on many requests; if the column means something else, read no column for batchId';

/** A batch's read time is divided among its requests, so a payment run that is read as one would make its reviewer look hasty. */
export class Clicks {
  private readonly firstSeconds = new DigestTable();

  /** Whether this decision is too far from the first of its batch to be of the same click. */
  strays(item: Item): boolean {
    if (!('batchId' in item) || item.batchId === undefined) return false;
    const time = Date.parse('type' in item ? item.at : item.decidedAt);
    const batch = sha256Hex(`${item.gate}\n${item.reviewer}\n${item.batchId}`);
    const first = this.firstSeconds.update(batch, (seen) => seen || Math.floor(time / SECOND));
    return Math.abs(time - first * SECOND) > LONGEST_CLICK;
  }
}
