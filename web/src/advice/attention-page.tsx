'use client';

import type { Attention, Load, Slice } from '@gatewatch/core/advice/api';
import { count, duration, percent, plural } from '@gatewatch/core/wording/figures';
import type { ReactNode } from 'react';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RankedBars } from '../ui/ranked-bars';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';

/** Working time stays in hours: a rota's day can hold more than 24 of them. */
const minutes = (value: number): string => (value < 600 ? duration(value * 60) : `${count(value / 60)} h`);

function headline({
  rota: { neededMinutesPerDay: needed, spentMinutesPerDay: spent, timedCards },
}: Attention): string {
  const needs = `Reading every card would take ${minutes(needed)} a day`;
  return spent === null || (timedCards.value ?? 0) < 0.9
    ? `${needs}.`
    : `${needs}, and reviewers spend ${minutes(spent)}.`;
}

function Budget({ title, load }: { title: ReactNode; load: Load }) {
  const { cardsPerDay, neededMinutesPerDay, spentMinutesPerDay, budgetMinutesPerDay, timedCards } = load;
  const bar = (label: string, size: number) => ({ label, size, figure: <strong>{minutes(size)}</strong> });
  const partly =
    timedCards.value !== null && timedCards.value < 0.98
      ? ` Time spent is known for ${percent(timedCards.value)} of them.`
      : '';
  return (
    <Panel title={title} about={`${plural(Math.round(cardsPerDay), 'card')} a day, tests included.${partly}`}>
      <RankedBars
        inOrder
        empty="No cards."
        bars={[
          bar('Needed to read them', neededMinutesPerDay),
          ...(spentMinutesPerDay === null ? [] : [bar('Spent', spentMinutesPerDay)]),
          bar('Budget', budgetMinutesPerDay),
        ]}
      />
    </Panel>
  );
}

function Slices({
  title,
  about,
  head,
  slices,
}: {
  title: string;
  about: ReactNode;
  head: string;
  slices: Slice[];
}) {
  return (
    <Panel title={title} about={about}>
      <Table
        compact
        label={title}
        rows={slices}
        empty="The gate reports no exact decision times."
        columns={[
          { head, cell: ({ label }) => <span className="figure">{label}</span> },
          { head: 'Cards', number: true, cell: ({ decisions }) => count(decisions) },
          {
            head: <Named term="readSeconds" />,
            number: true,
            cell: (slice) => duration(slice.medianReadSeconds),
          },
          { head: <Named term="catchRate" />, cell: ({ catchRate }) => <RateFigure rate={catchRate} /> },
        ]}
      />
    </Panel>
  );
}

function AttentionBudget() {
  const {
    filters: { gate, ...filters },
    link,
  } = useView();
  return (
    <Loaded from={useApi<Attention>(gatePath(gate, 'attention'), filters)} height={420}>
      {(attention) =>
        attention.days === 0 ? (
          <Panel>
            <Empty>No card was sent to a person in this period. Try a longer one.</Empty>
          </Panel>
        ) : (
          <>
            <Panel>
              <p className="answer">{headline(attention)}</p>
              <p className="muted">
                Averages over {plural(attention.days, 'day')} with cards. A card needs its{' '}
                <Term means="The longer of 15 seconds and its words at 238 a minute, unless Settings say otherwise.">
                  reading budget
                </Term>
                . To need less, <Link href={link('/actions/')}>narrow the gate</Link>.
              </p>
            </Panel>
            <div className="columns">
              <Budget title={`The rota of ${attention.reviewers}, each day`} load={attention.rota} />
              {attention.busiest && (
                <Budget
                  title={
                    <>
                      Its busiest person,{' '}
                      <Link href={link('/reviewer/', { reviewer: attention.busiest.reviewer })}>
                        {attention.busiest.reviewer}
                      </Link>
                    </>
                  }
                  load={attention.busiest}
                />
              )}
            </div>
            <div className="columns">
              <Slices
                title="By place in a sitting"
                head="Place"
                about="A sitting is a run of decisions with no long break. People and actions are mixed here; the fatigue finding compares each with themselves."
                slices={attention.byPosition}
              />
              <Slices
                title="By hour of the decision"
                head="Hour"
                about="On a very busy gate, both tables cover the latest days."
                slices={attention.byHour}
              />
            </div>
          </>
        )
      }
    </Loaded>
  );
}

export function AttentionPage() {
  return (
    <GatePage title="Attention">
      <AttentionBudget />
    </GatePage>
  );
}
