import { type Measure, MEASURES, REVIEWER_MEASURES } from '../fold/facts';

/** Sums that count only gates which report what the number rests on, and requests that are old enough. */
const COVERED_SUMS = [
  'gatedWhereUnattendedIsKnown',
  'gatedWhereTraceIsKnown',
  'passedWhereUndoIsKnown',
  'maturePassed',
  'matureUndoneInHour',
  'matureUndoneInDay',
  'matureUndoneInWindow',
] as const;

export type Sums = Record<Measure | (typeof COVERED_SUMS)[number], number>;

export const NO_SUMS = Object.fromEntries([...MEASURES, ...COVERED_SUMS].map((name) => [name, 0])) as Sums;

/** Rows of one group that are alike in what their counts may be used for. */
export interface Part extends Record<
  'lead' | 'mature' | 'undoIsKnown' | 'traceIsKnown' | 'unattendedIsKnown',
  boolean | number
> {
  /** In the order of MEASURES. */
  sums: number[];
}

const OF_REVIEWER = new Set<Measure>(REVIEWER_MEASURES);

/** A request is counted on its lead row alone, unless the question is about reviewers, each of whom has a row. */
export function addParts(parts: Part[], perReviewer: boolean): Sums {
  const total = { ...NO_SUMS };
  for (const { lead, mature, undoIsKnown, traceIsKnown, unattendedIsKnown, sums } of parts) {
    const part = { ...NO_SUMS };
    MEASURES.forEach((measure, index) => {
      if (lead || perReviewer || OF_REVIEWER.has(measure)) total[measure] += part[measure] = sums[index] ?? 0;
    });
    if (unattendedIsKnown) total.gatedWhereUnattendedIsKnown += part.gated;
    if (traceIsKnown) total.gatedWhereTraceIsKnown += part.gated;
    if (undoIsKnown) total.passedWhereUndoIsKnown += part.passed;
    if (!undoIsKnown || !mature) continue;
    total.maturePassed += part.passed;
    total.matureUndoneInHour += part.undoneInHour;
    total.matureUndoneInDay += part.undoneInDay;
    total.matureUndoneInWindow += part.undoneInWindow;
  }
  return total;
}
