'use client';

import type { CardVersion } from '@gatewatch/core/cards/versions';
import type { Experiment } from '@gatewatch/core/experiments/plan';
import { timeText, words } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { asOptions, useAction, useCardHistory } from '../cards/use-cards';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useAddress, useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Choice } from '../ui/form';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { ExperimentResults } from './experiment-results';
import { Planner } from './planner';
import { StartForm } from './start-form';
import { useResults } from './use-results';
import { VerdictBadge } from './verdict-badge';

/** Each verdict shown in the list costs a scan of its requests. */
const VERDICTS_LISTED = 5;

function Verdicts({ name }: { name: string }) {
  return (
    <Loaded from={useResults(name)} height={24}>
      {({ comparisons, warnings }) => (
        <>
          {comparisons.map(({ version, verdict, summary }) => (
            <p key={version}>
              <VerdictBadge verdict={verdict} /> {summary}
            </p>
          ))}
          {warnings.length > 0 && (
            <p className="muted small">
              Warnings: {[...new Set(warnings.map(({ kind }) => words(kind).toLowerCase()))].join(', ')}.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

function List({ experiments }: { experiments: Experiment[] }) {
  const { gate, link } = useView();
  if (experiments.length === 0)
    return (
      <Empty>
        No experiment yet. One shows whether a change to the card makes people catch more. Plan it below.
      </Empty>
    );
  return (
    <ul className="items">
      {experiments.map(({ name, action, state, startsAt }, index) => (
        <li key={name} className="stack tight">
          <div className="row">
            <h2>
              <Link href={link('/experiments/', { name })}>{name}</Link>
            </h2>
            <Badge>{words(state)}</Badge>
            <span className="muted small">
              {action}, from {timeText(startsAt, gate.timeZone)}
            </span>
          </div>
          {index < VERDICTS_LISTED && <Verdicts name={name} />}
        </li>
      ))}
    </ul>
  );
}

function Next({ all }: { all: CardVersion[] }) {
  const { go } = useView();
  const { action, actions, versions } = useAction(all);
  const mayStart = useMay('manage');
  return (
    <>
      {action !== undefined && (
        <div className="fields">
          <Choice
            label="Plan an experiment on"
            options={asOptions(actions)}
            value={action}
            onChange={({ target }) => go({ action: target.value })}
          />
        </div>
      )}
      <Planner action={action} />
      {mayStart && <StartForm action={action} versions={versions.map(({ version }) => version)} />}
    </>
  );
}

function Overview() {
  const list = useApi<{ experiments: Experiment[] }>(gatePath(useView().gate.gate, 'experiments'));
  return (
    <>
      <Panel>
        <Loaded from={list}>{({ experiments }) => <List experiments={experiments} />}</Loaded>
      </Panel>
      <Loaded from={useCardHistory()} height={400}>
        {({ versions }) => <Next all={versions} />}
      </Loaded>
    </>
  );
}

function Experiments() {
  const name = useView().param('name');
  return name === undefined ? <Overview /> : <ExperimentResults name={name} />;
}

export function ExperimentsPage() {
  return (
    <GatePage title={useAddress().param('name') ?? 'Experiments'} dated={false}>
      <Experiments />
    </GatePage>
  );
}
