import type { Lessons as LessonsData } from '@gatewatch/core/advice/api';
import { SIMULATED_TAG } from '@gatewatch/core/metrics/gate-summary';
import { rate } from '@gatewatch/core/statistics/wilson';
import { count, percent, words } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RankedBars } from '../ui/ranked-bars';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';

export function TriggerYield() {
  const { filters, here } = useView();
  return (
    <Panel
      title="What each trigger yields"
      about="A trigger that sends many cards and is never acted on is the first to narrow, provided that people are reading."
    >
      <Loaded from={useMetrics(filters, 'trigger')}>
        {({ rows }) => (
          <Table
            label="Triggers"
            rows={rows
              .filter(({ group, decisions }) => group.trigger && decisions > 0)
              .sort((a, b) => b.decisions - a.decisions)}
            empty="Report triggers with each request to see which rules earn their cards."
            columns={[
              {
                head: 'Trigger',
                cell: ({ group: { trigger } }) => <Link href={here({ trigger })}>{trigger}</Link>,
              },
              { head: 'Decisions', number: true, cell: ({ decisions }) => count(decisions) },
              {
                head: <Term means="The share of decisions that were an edit or a rejection.">Yield</Term>,
                cell: ({ editRate, rejectRate, decisions }) => (
                  <RateFigure rate={rate(editRate.count + rejectRate.count, decisions)} />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

/** What reviewers' reasons and edits say about the agent. */
export function Lessons() {
  const {
    filters: { gate, ...filters },
    link,
    from,
    to,
  } = useView();
  const rejected = (filter: Record<string, string>) =>
    link('/requests/', { from, to, outcome: 'reject', ...filter });
  return (
    <Loaded from={useApi<LessonsData>(gatePath(gate, 'lessons'), filters)} height={200}>
      {({ rejections, editedFields, unverified }) => (
        <div className="columns">
          <Panel title="Why requests are rejected">
            <RankedBars
              empty="Nothing was rejected in this period."
              bars={rejections
                .filter(({ by }) => by === 'reason')
                .map(({ value, rejects }) => ({
                  label: value ? words(value) : 'No code given',
                  size: rejects,
                  href: rejected(value ? { reason: value } : {}),
                }))}
            />
          </Panel>
          <Panel
            title="Where rejections fall"
            about="By hour of the request and by tag, with the share of decisions there."
          >
            <RankedBars
              empty="No rejection has an hour or a tag."
              most={6}
              bars={rejections
                .filter(({ by, value }) => by !== 'reason' && value !== SIMULATED_TAG)
                .map(({ by, value, rejects, decisions }) => ({
                  label: by === 'hour' ? `From ${value}:00` : `Tagged ${value}`,
                  size: rejects,
                  figure: `${count(rejects)} (${percent(rejects / decisions)})`,
                  href: rejected({ [by]: value }),
                }))}
            />
          </Panel>
          <Panel title="Most edited fields">
            <RankedBars
              empty="No edit came with its payload and editedPayload."
              bars={editedFields.map(({ field, edits }) => ({
                label: field,
                size: edits,
                href: link('/requests/', { from, to, outcome: 'edit' }),
              }))}
            />
          </Panel>
          <Panel
            title="What could not be verified"
            about="A line that is on most cards points at a tool that the agent lacks."
          >
            <RankedBars
              empty="No card declared anything unverified."
              bars={unverified.map(({ text, cards }) => ({ label: text, size: cards }))}
            />
          </Panel>
        </div>
      )}
    </Loaded>
  );
}
