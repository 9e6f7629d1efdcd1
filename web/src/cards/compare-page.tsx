'use client';

import type { CardVersion } from '@gatewatch/core/cards/versions';
import type { ComparisonReply } from '@gatewatch/core/experiments/comparison';
import { OUTCOME_RATES } from '@gatewatch/core/experiments/outcomes';
import { dateText } from '@gatewatch/core/wording/figures';
import { useApi } from '../api/use-api';
import { Difference } from '../experiments/difference';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Choice } from '../ui/form';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { CardDiff } from './card-diff';
import { asOptions, CARD_TABS, useAction, useCardHistory } from './use-cards';

const CLUSTERED =
  'A 95% interval that treats each reviewer, not each decision, as one source of evidence. It is never narrower than the plain one.';

function Outcome({ comparison, action }: { comparison: ComparisonReply; action: string }) {
  const { link } = useView();
  const { a, b, experiment, summary, caveats, from, to } = comparison;
  return (
    <>
      <p className="answer">{summary}</p>
      <p className="muted small">
        <Badge tone={experiment ? 'neutral' : 'watch'}>{experiment ? 'Randomised' : 'Not randomised'}</Badge>{' '}
        {dateText(from)} to {dateText(to)} ·{' '}
        {experiment ? (
          <Link href={link('/experiments/', { name: experiment })}>See the experiment</Link>
        ) : (
          <Link href={link('/experiments/', { action, control: a, candidate: b })}>
            Settle it with an experiment
          </Link>
        )}
      </p>
      <Table
        label="Outcomes on each version"
        rows={OUTCOME_RATES.map((outcome) => ({ outcome, ...comparison[outcome] }))}
        columns={[
          { head: 'Outcome', cell: ({ outcome }) => <Named term={outcome} /> },
          {
            head: <Term means={CLUSTERED}>Difference</Term>,
            cell: (row) => <Difference estimate={row.difference} />,
          },
          { head: a, cell: (row) => <RateFigure rate={row.a} /> },
          { head: b, cell: (row) => <RateFigure rate={row.b} /> },
          { head: 'Reviewers', number: true, cell: ({ reviewers }) => `${reviewers.a} and ${reviewers.b}` },
        ]}
      />
      {caveats.map((caveat) => (
        <p key={caveat} className="notice">
          {caveat}
        </p>
      ))}
    </>
  );
}

function Compared({ a, b }: { a: CardVersion; b: CardVersion }) {
  const { gate, param, go } = useView();
  const [firstDays, lastDays] = [[a.firstDay, b.firstDay].sort(), [a.lastDay, b.lastDay].sort()];
  const shared = { from: firstDays[1], to: lastDays[0] };
  const overlaps = String(shared.from) <= String(shared.to);
  const onlyShared = overlaps && param('days') === 'shared';
  const window = onlyShared ? shared : { from: firstDays[0], to: lastDays[1] };
  const comparison = useApi<ComparisonReply>('/v1/compare', {
    gate: gate.gate,
    action: a.action,
    a: a.version,
    b: b.version,
    ...window,
  });
  return (
    <>
      {overlaps && (
        <label className="check">
          <input
            type="checkbox"
            checked={onlyShared}
            onChange={() => go({ days: onlyShared ? undefined : 'shared' })}
          />
          Only the days when both were in use
        </label>
      )}
      <Loaded from={comparison} height={280}>
        {(found) => <Outcome comparison={found} action={a.action} />}
      </Loaded>
    </>
  );
}

function Chooser({ shown }: { shown: CardVersion[] }) {
  const { param, go, link } = useView();
  const { action, actions, versions } = useAction(shown);
  const b = versions.find(({ version }) => version === param('b')) ?? versions.at(-1);
  const others = versions.filter((version) => version !== b);
  const a = others.find(({ version }) => version === param('a')) ?? others.at(-1);
  const namesOf = (list: CardVersion[]) => asOptions(list.map(({ version }) => version));
  return (
    <>
      <Panel>
        {b && (
          <div className="fields">
            <Choice
              label="Action"
              options={asOptions(actions)}
              value={action}
              onChange={({ target }) => go({ action: target.value, a: undefined, b: undefined })}
            />
            <Choice
              label="Version"
              options={namesOf(versions)}
              value={b.version}
              onChange={({ target }) => go({ b: target.value })}
            />
            {a && (
              <Choice
                label="Against"
                options={namesOf(others)}
                value={a.version}
                onChange={({ target }) => go({ a: target.value })}
              />
            )}
          </div>
        )}
        {a && b ? (
          <Compared a={a} b={b} />
        ) : (
          <Empty>
            A comparison needs two versions that people have seen. Change <code>card.version</code> whenever
            the card changes, or <Link href={link('/experiments/')}>plan an experiment</Link>.
          </Empty>
        )}
      </Panel>
      {a && b && (
        <Panel title="What changed">
          <CardDiff before={a} after={b} />
        </Panel>
      )}
    </>
  );
}

function Compare() {
  return (
    <Loaded from={useCardHistory()} height={320}>
      {({ versions }) => <Chooser shown={versions.filter(({ firstDay }) => firstDay)} />}
    </Loaded>
  );
}

export function ComparePage() {
  return (
    <GatePage title="Cards" dated={false} tabs={CARD_TABS}>
      <Compare />
    </GatePage>
  );
}
