import { type Checkpoint, openCheckpoint } from '@gatewatch/core/log/signed-note';
import { count, plural } from '@gatewatch/core/wording/figures';

/** What the auditor holds, out of the operator's reach. */
export interface Kept {
  key?: string;
  checkpoint?: string;
  /** The key that signed `checkpoint`, when the log has adopted another since. */
  checkpointKey?: string;
}

export interface Verified {
  /** The checkpoint that the entries were found to match. */
  note: string;
  size: number;
  keptSize?: number;
  erased: number;
  sealed: number;
  remarks: string[];
}

export const keptCheckpoint = ({ checkpoint, checkpointKey }: Kept, key: string): Checkpoint | undefined =>
  checkpoint === undefined
    ? undefined
    : openCheckpoint(checkpoint, checkpointKey ?? key, 'The kept checkpoint');

const entries = (number: number) => plural(number, 'entry', 'entries');

/** Says what was shown, and as plainly what was not. */
export function describeVerified({ size, keptSize, erased, sealed, remarks }: Verified, kept: Kept): string {
  return [
    `Verified: ${entries(size)} under the signed checkpoint.`,
    keptSize === undefined
      ? 'No --checkpoint was given, so a log rewritten by whoever holds the signing key would also pass.'
      : `The first ${count(keptSize)} are unchanged since the checkpoint that you kept.`,
    kept.key === undefined && 'No --key was given, so the key was taken on trust from what is being checked.',
    erased > 0 && `Erased, each by an erasure that is on record: ${entries(erased)}.`,
    ...remarks,
    sealed > 0 && `Given only as a hash: ${entries(sealed)}. Nothing is proven of what those hold.`,
  ]
    .filter(Boolean)
    .join('\n');
}
