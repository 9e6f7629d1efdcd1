import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import { count, duration, percent, plural } from '@gatewatch/core/wording/figures';
import { Fragment, type ReactNode } from 'react';
import { useMetrics } from '../api/use-metrics';
import { useView } from '../shell/use-view';
import { type GlossaryName, Named } from '../ui/glossary';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure, Unknown } from '../ui/rate';

function undoNote({ undo, undoRate }: MetricsRow): string {
  if (!undo) return 'No undo has been reported.';
  const ages =
    undoRate.of > 0
      ? `${percent(undo.withinHour.value)} within an hour, ${percent(undo.withinDay.value)} within a day. `
      : '';
  return `${ages}${count(undo.tooRecent)} too recent to count; ${count(undo.everUndone)} undone in all.`;
}

/** The numbers that are not headlines. */
export function Outcomes() {
  const { filters, link, from, to, gate } = useView();
  const behind = (filter: Record<string, string>) => link('/requests/', { from, to, ...filter });
  const lines = (row: MetricsRow): [GlossaryName, ReactNode, string?][] => [
    [
      'editShare',
      <RateFigure rate={row.editShare} href={behind({ outcome: 'edit' })} />,
      `${plural(row.editRate.count, 'edit')}, ${plural(row.rejectRate.count, 'rejection')}.`,
    ],
    ['undoRate', <RateFigure rate={row.undoRate} href={behind({ only: 'undone' })} />, undoNote(row)],
    [
      'falseRejectRate',
      <RateFigure rate={row.falseRejectRate} href={behind({ only: 'control_rejected' })} />,
    ],
    gate.reports.includes('expired') || row.expiryRate.count > 0
      ? ['expiryRate', <RateFigure rate={row.expiryRate} href={behind({ only: 'expired' })} />]
      : ['expiryRate', <Unknown />, 'No expiry has been reported.'],
    ['traceOpenRate', <RateFigure rate={row.traceOpenRate} href={behind({ only: 'trace_opened' })} />],
    [
      'elapsedSeconds',
      row.elapsedSeconds?.of ? (
        <span>
          <strong>{duration(row.elapsedSeconds.p50)}</strong> <span className="muted small">median</span>
        </span>
      ) : (
        <Unknown />
      ),
      row.negativeTimes > 0
        ? `${plural(row.negativeTimes, 'negative time')} set aside: check the gate's clocks.`
        : undefined,
    ],
  ];
  return (
    <Panel title="What became of requests">
      <Loaded from={useMetrics(filters)} height={260}>
        {({ rows: [row] }) => (
          <dl className="facts" style={{ rowGap: 10 }}>
            {row &&
              lines(row).map(([term, figure, note]) => (
                <Fragment key={term}>
                  <dt>
                    <Named term={term} />
                  </dt>
                  <dd>
                    {figure}
                    {note && <div className="muted small">{note}</div>}
                  </dd>
                </Fragment>
              ))}
          </dl>
        )}
      </Loaded>
    </Panel>
  );
}
