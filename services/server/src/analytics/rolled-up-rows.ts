import { type Measure, REVIEWER_MEASURES } from '@gatewatch/core/fold/facts';
import { sql } from '../stores/sql-files';
import type { Scope } from './scope';

/** A subquery that sums to the same as the scope's facts, from daily rollups wherever they are settled. It binds `factDays`. */
export const rolledUpRows = (where: Scope['where'], columns: readonly string[]): string =>
  sql('metrics/rolled-up-rows', { scope: where, columns: columns.join(', ') });

/** The sum of each measure under its own name. One that describes the request is taken only where `counted` holds. */
export const sumsOf = (measures: readonly Measure[], counted: string): string =>
  measures
    .map((measure) =>
      (REVIEWER_MEASURES as readonly string[]).includes(measure)
        ? `sum(${measure}) AS ${measure}`
        : `sumIf(${measure}, ${counted}) AS ${measure}`,
    )
    .join(', ');
