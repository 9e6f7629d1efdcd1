import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import { count, duration, percent } from '@gatewatch/core/wording/figures';
import { useMetrics } from '../api/use-metrics';
import { useView } from '../shell/use-view';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RankedBars } from '../ui/ranked-bars';
import { useBreakdown } from '../ui/use-breakdown';

const BY = { action: 'Action', trigger: 'Trigger', cardVersion: 'Card' } as const;

const answered = ({ decisions, catchRate, falseRejectRate }: MetricsRow): number =>
  decisions + catchRate.of + falseRejectRate.of;

function figureOf(row: MetricsRow) {
  const { approvalRate, catchRate, readSeconds } = row;
  const notes = [
    approvalRate.of > 0
      ? `${percent(approvalRate.value)} approved`
      : catchRate.of > 0 && `${percent(catchRate.value)} caught`,
    readSeconds.of > 0 && duration(readSeconds.p50),
  ];
  return (
    <>
      <span className="muted small">{notes.filter(Boolean).join(' · ')}</span>{' '}
      <strong>{count(answered(row))}</strong>
    </>
  );
}

/** Where the cards come from. A row narrows the whole page to it. */
export function Breakdown() {
  const { filters, here } = useView();
  const [by, chooser] = useBreakdown(BY);
  return (
    <Panel title="Cards answered" about="Tests included. Choose a row to see only those." actions={chooser}>
      <Loaded from={useMetrics(filters, by)} height={220}>
        {({ rows }) => (
          <RankedBars
            empty="Nobody answered a card in this period."
            bars={rows.map((row) => {
              const value = row.group[by];
              return {
                label: value ?? 'Not reported',
                size: answered(row),
                figure: figureOf(row),
                href: value ? here({ [by]: value }) : undefined,
              };
            })}
          />
        )}
      </Loaded>
    </Panel>
  );
}
