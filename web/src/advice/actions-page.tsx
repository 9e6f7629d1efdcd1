'use client';

import type { ActionReport } from '@gatewatch/core/advice/api';
import type { ActionAdvice } from '@gatewatch/core/advice/graduation';
import { count, duration } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { CeilingWhatIf } from './ceiling-what-if';
import { Lessons, TriggerYield } from './lessons';

const VERDICTS = {
  graduate: 'Can be loosened',
  keep: 'Keep gated',
  standing_control: 'Standing control',
  demote: 'Gate it again',
  unattended: 'Unattended',
};

function Advice({ verdict, summary, conditions }: ActionAdvice) {
  const why = (
    <>
      {summary}
      {conditions.map(({ met, text }) => (
        <span key={text} style={{ display: 'block' }}>
          {met ? '✓ Met' : '✗ Not met'}: {text}
        </span>
      ))}
    </>
  );
  return (
    <Term means={why}>
      <Badge tone={verdict === 'demote' ? 'problem' : 'neutral'}>{VERDICTS[verdict]} · why?</Badge>
    </Term>
  );
}

function headline(actions: ActionReport[]): string {
  const named = (verdict: string) =>
    new Intl.ListFormat('en').format(
      actions.filter(({ advice }) => advice.verdict === verdict).map(({ action }) => action),
    );
  if (named('demote')) return `Send ${named('demote')} to a person again.`;
  return named('graduate')
    ? `${named('graduate')} can run with less review.`
    : 'No action has earned less review as a whole. A ceiling, below, can still spare people its smallest requests.';
}

function Actions() {
  const {
    filters: { gate, ...filters },
    link,
    from,
    to,
  } = useView();
  const behind = (action: string, filter: Record<string, string>) =>
    link('/requests/', { from, to, action, ...filter });
  return (
    <Loaded from={useApi<{ actions: ActionReport[] }>(gatePath(gate, 'actions'), filters)} height={360}>
      {({ actions }) => (
        <>
          <Panel>
            {actions.length > 0 && <p className="answer">{headline(actions)}</p>}
            <p className="muted">
              High approval suggests a reliable agent only where people take time to read and catch the tests.
            </p>
            <Table
              label="Actions"
              rows={actions}
              empty="No action was reported in this period. Try a longer one."
              columns={[
                {
                  head: 'Action',
                  cell: ({ action }) => <Link href={link('/overview/', { action })}>{action}</Link>,
                },
                {
                  head: <Named term="decisions" />,
                  number: true,
                  cell: ({ metrics }) => count(metrics.decisions),
                },
                {
                  head: <Named term="approvalRate" />,
                  cell: ({ action, metrics }) => (
                    <RateFigure rate={metrics.approvalRate} href={behind(action, { outcome: 'approve' })} />
                  ),
                },
                {
                  head: <Named term="readSeconds" />,
                  number: true,
                  cell: ({ metrics }) => duration(metrics.readSeconds.p50),
                },
                {
                  head: <Named term="catchRate" />,
                  cell: ({ action, metrics }) => (
                    <RateFigure rate={metrics.catchRate} href={behind(action, { only: 'tests' })} />
                  ),
                },
                {
                  head: <Named term="undoRate" />,
                  cell: ({ action, metrics }) => (
                    <RateFigure rate={metrics.undoRate} href={behind(action, { only: 'undone' })} />
                  ),
                },
                { head: 'Advice', cell: ({ advice }) => <Advice {...advice} /> },
              ]}
            />
          </Panel>
          <CeilingWhatIf actions={actions} />
        </>
      )}
    </Loaded>
  );
}

export function ActionsPage() {
  return (
    <GatePage title="Actions">
      <Actions />
      <TriggerYield />
      <Lessons />
    </GatePage>
  );
}
