'use client';

import type { ReviewerReport } from '@gatewatch/core/advice/api';
import type { Signal } from '@gatewatch/core/fold/coverage';
import { count, duration, outOf, percent, plural } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { stepFor } from '../charts/trend';
import { FindingList } from '../findings/finding-list';
import { useFindings } from '../findings/use-findings';
import { Trend } from '../overview/trend-panel';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useAddress, useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateInterval } from '../ui/rate';
import { Stat } from '../ui/stat';
import { AnsweredTests } from './answered-tests';
import { LikeWithLike } from './like-with-like';
import { isFlagged } from './standing';
import { StandingBadge } from './standing-badge';

const RECORDED: Partial<Record<Signal, string>> = {
  decided: 'each decision and its time',
  card: 'which card you were shown',
  readTime: 'how long each card was open',
  reason: 'the reasons that you give',
  trace: 'when you open a trace',
  test: 'your answers to tests',
};

function Figures({ report: { reviewer, metrics } }: { report: ReviewerReport }) {
  const { link, from, to } = useView();
  const mayRead = useMay('read');
  const behind = (filter: Record<string, string>) =>
    mayRead ? link('/requests/', { from, to, reviewer, ...filter }) : undefined;
  const share = (
    term: 'catchRate' | 'tooFastRate' | 'approvalRate' | 'undoRate',
    filter: Record<string, string>,
  ) => (
    <Stat
      label={<Named term={term} />}
      value={percent(metrics[term].value)}
      note={
        metrics[term].of > 0 ? (
          <>
            {outOf(metrics[term])} <RateInterval rate={metrics[term]} />
          </>
        ) : (
          'Nothing to measure'
        )
      }
      href={behind(filter)}
    />
  );
  return (
    <div className="stats divided">
      {share('catchRate', { only: 'tests' })}
      <Stat
        label={<Named term="readSeconds" />}
        value={duration(metrics.readSeconds.p50)}
        note="Median. Waiting is never counted."
        href={behind({ only: 'decided' })}
      />
      {share('tooFastRate', { only: 'too_fast' })}
      {share('approvalRate', { outcome: 'approve' })}
      {share('undoRate', { only: 'undone' })}
      <Stat
        label={<Named term="decisions" />}
        value={count(metrics.decisions)}
        href={behind({ only: 'decided' })}
      />
    </div>
  );
}

function TheirFindings() {
  const findings = useFindings(useView().filters).data?.findings ?? [];
  return findings.length === 0 ? null : (
    <Panel title="Findings">
      <FindingList findings={findings} />
    </Panel>
  );
}

function Report({ own }: { own: boolean }) {
  const view = useView();
  const { gate, reviewer, ...filters } = view.filters;
  const report = useApi<ReviewerReport>(
    own || reviewer ? gatePath(gate, own ? 'me' : 'reviewer') : null,
    own ? filters : { ...filters, reviewer },
  );
  if (!own && !reviewer) {
    return (
      <Empty>
        <Link href={view.link('/reviewers/')}>Choose a reviewer</Link>
      </Empty>
    );
  }
  return (
    <Loaded from={report} height={420}>
      {(data) => (
        <>
          <Panel>
            <div className="stack tight">
              <div className="row">
                <StandingBadge standing={data.standing} />
                {isFlagged(data.standing?.state) && <strong>Rubber-stamping</strong>}
              </div>
              <p className="answer">
                {data.standing?.summary ?? `No decision by ${data.reviewer} was reported in this period.`}
              </p>
              {data.metrics.missesNotShown > 0 && (
                <p className="muted">
                  On {plural(data.metrics.missesNotShown, 'missed test')} the card did not show the defect.
                  Those count against the card.
                </p>
              )}
            </div>
            <Figures report={data} />
          </Panel>
          {!own && <TheirFindings />}
          <LikeWithLike comparisons={data.comparisons} name={own ? 'You' : data.reviewer} />
          {!own && data.metrics.readSeconds.of > 0 && (
            <Panel title="Read time">
              <Trend name="readSeconds" step={stepFor(view)} />
            </Panel>
          )}
          <Panel title="Tests answered" about="Newest first.">
            <AnsweredTests tests={data.tests} own={own} />
          </Panel>
          {own && (
            <Panel title="What is recorded about you">
              <p>
                Under the name <strong>{data.reviewer}</strong>, this gate reports{' '}
                {new Intl.ListFormat('en').format(data.reports.flatMap((signal) => RECORDED[signal] ?? []))}.
                Leads and auditors see the same figures that you see here.
              </p>
              {data.notice && <p className="notice">{data.notice}</p>}
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}

export function ReviewerPage() {
  return (
    <GatePage title={useAddress().param('reviewer') ?? 'Reviewer'}>
      <Report own={false} />
    </GatePage>
  );
}

export function MyRecordPage() {
  return (
    <GatePage title="My record">
      <Report own />
    </GatePage>
  );
}
