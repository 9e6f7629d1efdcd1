import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import type { Rate } from '@gatewatch/core/statistics/wilson';
import { count, outOf, plural } from '@gatewatch/core/wording/figures';
import type { Reading } from '../charts/trend';
import type { Unit } from '../charts/trend-chart';

export interface Headline {
  unit: Unit;
  read(row?: MetricsRow): Reading;
  /** The filter that lists the requests behind it. */
  behind: Record<string, string>;
  /** Why there may be no figure. */
  whenUnknown: string;
}

const ofRate = (rate: Rate | undefined): Reading =>
  rate?.of ? { ...rate, note: outOf(rate) } : { value: null };

const share = (
  name: keyof MetricsRow & `${string}${'Rate' | 'Share'}`,
  behind: Headline['behind'],
  whenUnknown: string,
): Headline => ({
  unit: 'share',
  read: (row) => ofRate(row?.[name]),
  behind,
  whenUnknown,
});

function decisionsNote(row: MetricsRow | undefined): string {
  const gated = row?.expiryRate.of ?? 0;
  const onlyTests = row && gated === 0 && row.catchRate.of + row.falseRejectRate.of > 0;
  return onlyTests ? 'Only tests were answered' : `on ${plural(gated, 'gated request')}`;
}

/** The numbers that can be charted. */
export const HEADLINES = {
  catchRate: share('catchRate', { only: 'tests' }, 'No test answered'),
  readSeconds: {
    unit: 'seconds',
    read(row) {
      const { of = 0, p10, p50 = null, p90 } = row?.readSeconds ?? {};
      return {
        value: p50,
        low: p10,
        high: p90,
        note: of > 0 ? `median of ${count(of)}` : undefined,
      };
    },
    behind: { only: 'decided' },
    whenUnknown: 'No read times',
  },
  tooFastRate: share('tooFastRate', { only: 'too_fast' }, 'No timed approvals'),
  approvalRate: share('approvalRate', { outcome: 'approve' }, 'No decisions'),
  decisions: {
    unit: 'count',
    read: (row) => ({
      value: row?.decisions ?? 0,
      note: decisionsNote(row),
    }),
    behind: { only: 'decided' },
    whenUnknown: '',
  },
  gateRate: share('gateRate', { only: 'gated' }, 'Unattended actions not reported'),
} satisfies Record<string, Headline>;

export type HeadlineName = keyof typeof HEADLINES;
