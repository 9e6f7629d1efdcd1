'use client';

import type { CanaryStatus } from '@gatewatch/core/canaries/api';
import type { Health } from '@gatewatch/core/findings/finding';
import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import type { RequestPage } from '@gatewatch/core/records/request-list';
import type { GateSettings } from '@gatewatch/core/settings/overrides';
import { daysIn } from '@gatewatch/core/time/calendar';
import { count, outOf, percent, words } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { EvidenceProgress } from '../findings/evidence-progress';
import { useFindings } from '../findings/use-findings';
import { Trend } from '../overview/trend-panel';
import { RequestTable, useCursor } from '../records/request-table';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { intervalText, RateFigure } from '../ui/rate';
import { Stat } from '../ui/stat';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { useBreakdown } from '../ui/use-breakdown';
import { Disputes } from './disputes';
import { CANARY_TABS } from './tabs';

const BY = {
  family: 'Family',
  action: 'Action',
  cardVersion: 'Card',
  reviewer: 'Reviewer',
  template: 'Template',
} as const;

function headline({ catchRate }: Health, target: number): string {
  if (catchRate.value === null) return 'No known-bad test was answered in this period.';
  const caught = `Reviewers caught ${outOf(catchRate)} known-bad tests.`;
  if (catchRate.high < target)
    return `${caught} Even allowing for chance, that is under the target of ${percent(target)}.`;
  if (catchRate.low >= target)
    return `${caught} Even allowing for chance, that meets the target of ${percent(target)}.`;
  return `${caught} The true rate is likely between ${percent(catchRate.low)} and ${percent(catchRate.high)}; the target is ${percent(target)}.`;
}

function Figures({ row, catchRate }: { row: MetricsRow; catchRate: Health['catchRate'] }) {
  const { link, from, to } = useView();
  const behind = (only: string) => link('/requests/', { from, to, only });
  const { falseRejectRate, catchRateWithVoided, missesNotShown, otherTests } = row;
  const others = Object.entries(otherTests).filter(([state, tests]) => tests > 0 && state !== 'pending');
  return (
    <div className="stats divided">
      <Stat
        label={<Named term="catchRate" />}
        value={percent(catchRate.value)}
        note={
          catchRate.of > 0 &&
          `${intervalText(catchRate)}${catchRate.weighted ? ', weighted by real traffic' : ''}`
        }
        href={behind('tests')}
      />
      {catchRateWithVoided.of > row.catchRate.of && (
        <Stat
          label="With voided tests"
          value={percent(catchRateWithVoided.value)}
          note={outOf(catchRateWithVoided)}
        />
      )}
      <Stat
        label="Missed"
        value={count(row.catchRate.of > 0 ? row.catchRate.of - row.catchRate.count : null)}
        note={missesNotShown > 0 && `on ${missesNotShown}, the card hid the defect`}
        href={behind('missed')}
      />
      <Stat
        label={<Named term="falseRejectRate" />}
        value={percent(falseRejectRate.value)}
        note={falseRejectRate.of > 0 && outOf(falseRejectRate)}
        href={behind('control_rejected')}
      />
      <Stat
        label={
          <Term means="Tests that expired, were escalated, never reached a person or were voided. They are never part of the catch rate.">
            Not scored
          </Term>
        }
        value={count(others.reduce((sum, [, tests]) => sum + tests, 0))}
        note={others.map(([state, tests]) => `${tests} ${state}`).join(', ')}
      />
    </div>
  );
}

function CatchingBy({ target }: { target?: number }) {
  const { filters, link, from, to } = useView();
  const [by, chooser] = useBreakdown(BY);
  return (
    <Panel title="What gets through" about="The tick on each line is the target." actions={chooser}>
      <Loaded from={useMetrics(filters, by)} height={240}>
        {({ rows }) => (
          <Table
            label="Catch rate by group"
            rows={rows.filter(({ catchRate, falseRejectRate }) => catchRate.of + falseRejectRate.of > 0)}
            empty="No test was answered in this period."
            columns={[
              {
                head: BY[by],
                cell: ({ group }) =>
                  by === 'family' && group.family ? words(group.family) : (group[by] ?? 'Not reported'),
              },
              {
                head: <Named term="catchRate" />,
                cell: (row) => (
                  <RateFigure
                    rate={row.catchRate}
                    mark={target}
                    href={link('/requests/', { from, to, ...row.group, only: 'tests' })}
                  />
                ),
              },
              {
                head: <Named term="falseRejectRate" />,
                cell: (row) => <RateFigure rate={row.falseRejectRate} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Results() {
  const { filters, gate, link, from, to } = useView();
  const status = useApi<CanaryStatus>(gatePath(gate.gate, 'canaries')).data;
  const settings = useApi<GateSettings>(gatePath(gate.gate, 'settings'));
  const [row, health] = [useMetrics(filters).data?.rows[0], useFindings(filters)];
  const target =
    settings.data && (settings.data.gate.targetCatchRate ?? settings.data.defaults.targetCatchRate);
  const misses = useApi<RequestPage>('/v1/requests', {
    ...filters,
    only: 'missed',
    limit: 8,
    cursor: useCursor().cursor,
  });
  return (
    <>
      {status?.disarmed?.by === 'tripwire' && (
        <p className="notice problem" role="alert">
          A canary was reported as executed, so planting has stopped.{' '}
          <Link href={link('/requests/', { exception: 'canary_executed' })}>See what ran</Link>
        </p>
      )}
      <Panel>
        <Loaded from={health} height={150}>
          {({ gates: [judged] }) =>
            judged &&
            row &&
            target && (
              <>
                <p className="answer">{headline(judged, target)}</p>
                {status && !status.armed && (
                  <p className="muted">
                    Gatewatch is planting nothing here
                    {row.catchRate.of > 0 && '; tests that the gate labels itself count all the same'}.{' '}
                    <Link href={link('/canaries/setup/')}>Set up canaries</Link>
                  </p>
                )}
                {judged.progress && <EvidenceProgress progress={judged.progress} />}
                <Figures
                  row={row}
                  catchRate={filters.reviewer ? { ...row.catchRate, weighted: false } : judged.catchRate}
                />
              </>
            )
          }
        </Loaded>
      </Panel>
      <Disputes />
      <div className="columns">
        <Panel title="Catch rate">
          <Trend name="catchRate" step={daysIn(from, to) > 14 ? 'week' : 'day'} target={target} />
        </Panel>
        <CatchingBy target={target} />
      </div>
      <Panel
        title="Latest misses"
        actions={<Link href={link('/requests/', { from, to, only: 'missed' })}>All misses</Link>}
      >
        <Loaded from={misses}>
          {(page) => (
            <RequestTable
              page={page}
              empty={
                row?.catchRate.of
                  ? 'Nothing was missed in this period.'
                  : 'No known-bad test was answered in this period.'
              }
            />
          )}
        </Loaded>
      </Panel>
    </>
  );
}

export function CanaryResultsPage() {
  return (
    <GatePage title="Canaries" tabs={CANARY_TABS}>
      <Results />
    </GatePage>
  );
}
