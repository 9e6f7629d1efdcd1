import type { Forecast } from '@gatewatch/core/experiments/planner';
import { count, percent, plural } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { useView } from '../shell/use-view';
import { Choice, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';

const OUTCOMES = [
  ['catchRate', 'Catch rate'],
  ['approvalRate', 'Approval rate'],
] as const;

type Outcome = (typeof OUTCOMES)[number][0];

const daily = (figure: number): string => figure.toLocaleString('en', { maximumSignificantDigits: 2 });

interface AnswerProps {
  forecast: Forecast;
  outcome: Outcome;
  effect: string;
  action?: string;
}

function Answer({ forecast, outcome, effect, action }: AnswerProps) {
  const { link } = useView();
  const { anytime, fixedHorizon, shortcuts, casesPerDay, canaryShare, traffic } = forecast;
  const cases = outcome === 'catchRate' ? 'canaries' : 'decisions';
  const countsOnPlanting =
    outcome === 'catchRate' && casesPerDay > traffic.ownTestsPerDay && traffic.plantedPerDay === 0;
  return (
    <>
      <p className="answer">
        Telling {effect} takes about {count(anytime.total)} {cases}
        {anytime.days === null ? ', and none are arriving.' : `, or ${plural(anytime.days, 'day')}.`}
      </p>
      <p className="muted">
        By then a real effect of this size shows in four runs out of five, often sooner. Over{' '}
        {plural(traffic.days, 'day')}, gated requests for this {action ? 'action' : 'gate'} averaged{' '}
        {daily(traffic.gatedPerDay)} a day
        {outcome === 'catchRate' &&
          `. A canary share of ${percent(canaryShare)}, with the gate's own tests, gives ${daily(casesPerDay)} known-bad canaries a day`}
        .
      </p>
      {countsOnPlanting && (
        <p className="notice watch">
          This counts on planted canaries, and none was answered in that time.{' '}
          <Link href={link('/canaries/setup/')}>Arm the gate</Link> first.
        </p>
      )}
      <Table
        label="What would shorten it"
        rows={[
          { change: 'As planned', ...anytime },
          ...shortcuts,
          { change: 'For comparison: a test with one look, at the end', ...fixedHorizon },
        ]}
        columns={[
          { head: 'What would shorten it', cell: ({ change }) => change },
          { head: 'Each arm', number: true, cell: ({ perArm }) => count(perArm) },
          { head: 'Days', number: true, cell: ({ days }) => count(days) },
        ]}
      />
    </>
  );
}

/** The figures are percentages here and in the address, and shares in the API. */
function Question({
  action,
  outcome,
  measured,
}: {
  action?: string;
  outcome: Outcome;
  measured: number | null;
}) {
  const { gate, from, to, param, go } = useView();
  const baseline = Number(param('baseline') ?? Math.round(100 * (measured ?? 0.5)));
  const target = Number(param('target') ?? (baseline > 98 ? 90 : Math.round((baseline + 100) / 2)));
  const arms = Number(param('arms') ?? 2);
  const forecast = useApi<Forecast>(gatePath(gate.gate, 'experiment-planner'), {
    action,
    from,
    to,
    outcome,
    arms,
    baseline: baseline / 100,
    target: target / 100,
  });
  const percentage = { type: 'number', min: 0, max: 100, step: 'any', required: true };
  return (
    <>
      <Loaded from={forecast} height={220}>
        {(found) => (
          <Answer
            action={action}
            forecast={found}
            outcome={outcome}
            effect={`${target}% from ${baseline}%`}
          />
        )}
      </Loaded>
      <Form
        key={[outcome, baseline, target, arms].join()}
        submit="Work it out"
        onSubmit={async ({ text }) =>
          go({ baseline: text('baseline'), target: text('target'), arms: text('arms') })
        }
      >
        <Choice
          label="Outcome"
          options={[...OUTCOMES]}
          value={outcome}
          onChange={({ target: { value } }) => go({ outcome: value, baseline: undefined, target: undefined })}
        />
        <Field
          label="Rate now, %"
          name="baseline"
          defaultValue={baseline}
          {...percentage}
          hint={measured === null ? 'Not measured yet: make a guess.' : `Lately ${percent(measured)}.`}
        />
        <Field label="Rate hoped for, %" name="target" defaultValue={target} {...percentage} />
        <Field
          label="Cards, with the control"
          name="arms"
          type="number"
          min={2}
          max={6}
          defaultValue={arms}
          required
        />
      </Form>
    </>
  );
}

export function Planner({ action }: { action?: string }) {
  const { gate, from, to, param } = useView();
  const outcome = param('outcome') === 'approvalRate' ? 'approvalRate' : 'catchRate';
  return (
    <Panel title="How long would it take?">
      <Loaded from={useMetrics({ gate: gate.gate, from, to, action })} height={340}>
        {({ rows }) => (
          <Question action={action} outcome={outcome} measured={rows[0]?.[outcome].value ?? null} />
        )}
      </Loaded>
    </Panel>
  );
}
