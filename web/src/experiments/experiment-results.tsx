import type { Results } from '@gatewatch/core/experiments/results';
import { localTime } from '@gatewatch/core/time/calendar';
import { count, percent, words } from '@gatewatch/core/wording/figures';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { ByReviewer, Verdict } from './arm-comparison';
import { FrozenPlan } from './frozen-plan';
import { useResults } from './use-results';

const UNSCORED = 'Tests that expired, were escalated or were voided. They are not in the catch rate.';

function Split({ results: { experiment, arms } }: { results: Results }) {
  const { link, gate } = useView();
  const { action, startsAt, endsAt } = experiment;
  const dayOf = (time: number) => localTime(time, gate.timeZone).date;
  const days = { from: dayOf(Date.parse(startsAt)), to: endsAt && dayOf(Date.parse(endsAt) - 1) };
  return (
    <Panel title="Split" about="A request counts for the arm that it was assigned to, whatever was shown.">
      <Table
        label="Requests in each arm"
        rows={arms}
        columns={[
          {
            head: 'Card',
            cell: ({ version }) => <Link href={link('/cards/', { action, version })}>{version}</Link>,
          },
          { head: 'Planned', number: true, cell: ({ share }) => percent(share) },
          { head: 'Assigned', number: true, cell: ({ assigned }) => count(assigned) },
          {
            head: 'Shown',
            number: true,
            cell: ({ version, shown }) => (
              <Link href={link('/requests/', { action, cardVersion: version, ...days })}>{count(shown)}</Link>
            ),
          },
          { head: 'Wrong card', number: true, cell: ({ wrongCard }) => count(wrongCard) },
          {
            head: <Term means={UNSCORED}>Unscored</Term>,
            number: true,
            cell: ({ unscoredTests }) => count(unscoredTests),
          },
        ]}
      />
    </Panel>
  );
}

function Mix({ results: { arms, mix } }: { results: Results }) {
  return (
    <Panel title="Mix of canaries" about="Caught, of each template. Canaries are assigned like any request.">
      <Table
        label="Canaries by template"
        rows={mix}
        empty="No canary with a template has been answered yet."
        columns={[
          { head: 'Template', cell: ({ template }) => template },
          ...arms.map(({ version }, index) => ({
            head: version,
            cell: ({ arms: rates }: Results['mix'][number]) =>
              rates[index] && <RateFigure rate={rates[index]} />,
          })),
        ]}
      />
    </Panel>
  );
}

function Waiting({ action }: { action: string }) {
  const { gate } = useView().gate;
  return (
    <Panel
      title="No requests yet"
      about="Your gate picks each card, for canaries as for real requests, and reports it as card.version."
    >
      <pre>{`import { followExperiments } from '@gatewatch/sdk/experiments';

const experiments = await followExperiments({ url, key, gate: ${JSON.stringify(gate)} });
const version = experiments.versionFor({ action: ${JSON.stringify(action)}, requestId, at }) ?? usualVersion;`}</pre>
    </Panel>
  );
}

function Report({ results }: { results: Results }) {
  const { experiment, arms, comparisons, warnings } = results;
  const started = arms.some(({ assigned }) => assigned > 0);
  return (
    <>
      <div className="row">
        <Badge>{words(experiment.state)}</Badge>
        <span className="muted">Experiment on {experiment.action}</span>
      </div>
      {!started && <Waiting action={experiment.action} />}
      {started &&
        comparisons.map((comparison) => (
          <Verdict key={comparison.version} comparison={comparison} arms={arms} />
        ))}
      {warnings.map(({ message }) => (
        <p key={message} className="notice watch">
          {message}
        </p>
      ))}
      {started &&
        comparisons.map((comparison) => <ByReviewer key={comparison.version} comparison={comparison} />)}
      <div className="columns">
        <Split results={results} />
        <Mix results={results} />
      </div>
      <FrozenPlan experiment={experiment} />
    </>
  );
}

export function ExperimentResults({ name }: { name: string }) {
  const { link } = useView();
  return (
    <>
      <div>
        <Link href={link('/experiments/')}>← All experiments</Link>
      </div>
      <Loaded from={useResults(name)} height={400}>
        {(results) => <Report results={results} />}
      </Loaded>
    </>
  );
}
