import { OUTCOME_RATES, type OutcomeRate } from '@gatewatch/core/experiments/outcomes';
import type { ArmComparison, ArmResult } from '@gatewatch/core/experiments/results';
import { duration, plural } from '@gatewatch/core/wording/figures';
import { Named } from '../ui/glossary';
import { Panel } from '../ui/panel';
import { RateFigure, Unknown } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { Difference } from './difference';
import { VerdictBadge } from './verdict-badge';

const ANYTIME =
  'The new card minus the control, with a 95% interval that holds however often you look. That makes it wider than the intervals of the single rates.';

function Figure({ arm, outcome }: { arm: ArmResult; outcome: OutcomeRate | 'readSeconds' }) {
  if (outcome !== 'readSeconds') return <RateFigure rate={arm[outcome]} />;
  const { of, median, low, high } = arm.readSeconds;
  if (median === null) return <Unknown />;
  return (
    <span className="figure">
      <strong>{duration(median)}</strong> <span className="muted small">median of {plural(of, 'time')}</span>
      {low !== null && (
        <div className="muted small">
          {duration(low)} to {duration(high)}
        </div>
      )}
    </span>
  );
}

export function Verdict({ comparison, arms }: { comparison: ArmComparison; arms: ArmResult[] }) {
  const { version, control, verdict, summary, effects } = comparison;
  const pair = arms.filter((arm) => arm.version === control || arm.version === version);
  return (
    <Panel>
      <div>
        <VerdictBadge verdict={verdict} />
      </div>
      <p className="answer">{summary}</p>
      <p className="muted small">
        The verdict rests on the catch rate. You may look as often as you like, and stop when you like.
        {verdict === 'inconclusive' && ' Inconclusive does not mean that there is no effect.'}
      </p>
      <Table
        label={`${version} against ${control}`}
        rows={[...OUTCOME_RATES, 'readSeconds' as const]}
        columns={[
          { head: 'Outcome', cell: (outcome) => <Named term={outcome} /> },
          {
            head: <Term means={ANYTIME}>Difference</Term>,
            cell: (outcome) => <Difference estimate={effects[outcome]} seconds={outcome === 'readSeconds'} />,
          },
          ...pair.map((arm) => ({
            head: arm.version === control ? `${control} (control)` : version,
            cell: (outcome: keyof typeof effects) => <Figure arm={arm} outcome={outcome} />,
          })),
        ]}
      />
    </Panel>
  );
}

export function ByReviewer({ comparison: { version, control, reviewers } }: { comparison: ArmComparison }) {
  return (
    <Panel
      title={`Effect of ${version} on each reviewer`}
      about="Each person is compared only with themselves. Few canaries a person make wide intervals."
    >
      <Table
        label={`Effect of ${version} by reviewer`}
        rows={reviewers}
        empty="Nobody has answered a request of this experiment yet."
        columns={[
          { head: 'Reviewer', cell: ({ reviewer }) => reviewer },
          { head: 'Catching', cell: ({ catchRate }) => <Difference estimate={catchRate.difference} /> },
          { head: `Caught on ${control}`, cell: ({ catchRate }) => <RateFigure rate={catchRate.a} /> },
          { head: `Caught on ${version}`, cell: ({ catchRate }) => <RateFigure rate={catchRate.b} /> },
          {
            head: 'Approving',
            cell: ({ approvalRate }) => <Difference estimate={approvalRate.difference} />,
          },
        ]}
      />
    </Panel>
  );
}
