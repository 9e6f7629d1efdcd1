import type { ActionReport, WhatIf } from '@gatewatch/core/advice/api';
import { count, duration, money, outOf, percent, plural } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useView } from '../shell/use-view';
import { Choice, Field, Form } from '../ui/form';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Stat } from '../ui/stat';

function Result({ whatIf, currency }: { whatIf: WhatIf; currency: string | null }) {
  const { cardsRemoved, hoursFreed, rejected, edited, amount, notComparable } = whatIf;
  return (
    <>
      <div className="stats divided">
        <Stat label="Cards removed" value={percent(cardsRemoved.value)} note={outOf(cardsRemoved)} />
        <Stat label="Reading freed" value={duration(hoursFreed * 3600)} note="over the period" />
        <Stat
          label="Rejections that would have run"
          value={count(rejected.requests)}
          note={money(rejected.amount, currency)}
        />
        <Stat
          label="Edits that would have been lost"
          value={count(edited.requests)}
          note={`on ${money(edited.amount, currency)}`}
        />
        <Stat label="Money with nobody looking" value={count(amount)} note={currency} />
      </div>
      <p className="muted small">
        Rejections and edits are only those that reviewers made; if they were not reading, the true number of
        bad requests is higher.
        {notComparable > 0 &&
          ` ${plural(notComparable, 'request')} with no amount or another currency would stay gated.`}
      </p>
    </>
  );
}

/** Replays the period as if amounts up to a ceiling had run unattended. */
export function CeilingWhatIf({ actions }: { actions: ActionReport[] }) {
  const {
    filters: { gate, from, to },
    param,
    go,
  } = useView();
  const options = actions
    .toSorted((a, b) => b.metrics.decisions - a.metrics.decisions)
    .flatMap(({ action, currencies }) =>
      currencies.map((currency) => ({
        action,
        currency,
        label: currency ? `${action}, in ${currency}` : action,
      })),
    );
  const chosen = options.find(({ label }) => label === param('of')) ?? options[0];
  const ceiling = param('ceiling') ?? '100';
  const whatIf = useApi<WhatIf>(chosen ? gatePath(gate, 'what-if') : null, {
    from,
    to,
    action: chosen?.action,
    currency: chosen?.currency,
    ceiling,
  });
  if (!chosen) return null;
  return (
    <Panel
      title="What if there were a ceiling?"
      about="Replays this period as if amounts up to the ceiling had run unattended. It changes nothing."
    >
      <Form submit="Replay" onSubmit={async ({ text }) => go({ of: text('of'), ceiling: text('ceiling') })}>
        <Choice
          label="Action"
          name="of"
          defaultValue={chosen.label}
          options={options.map(({ label }) => [label, label])}
        />
        <Field
          label="Ceiling"
          name="ceiling"
          type="number"
          min={0}
          step="any"
          defaultValue={ceiling}
          required
        />
      </Form>
      <Loaded from={whatIf} height={110}>
        {(data) => <Result whatIf={data} currency={chosen.currency} />}
      </Loaded>
    </Panel>
  );
}
