import type { Comparison } from '@gatewatch/core/advice/api';
import { count, duration } from '@gatewatch/core/wording/figures';
import { Named } from '../ui/glossary';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';

export function LikeWithLike({ comparisons, name }: { comparisons: Comparison[]; name: string }) {
  const rows = comparisons.flatMap(({ action, cardVersion, own, others }) => [
    {
      kind: `${action ?? 'Unknown action'}${cardVersion ? `, card ${cardVersion}` : ''}`,
      who: <strong>{name}</strong>,
      ...own,
    },
    { kind: '', who: <span className="muted">Others</span>, ...others },
  ]);
  return (
    <Panel
      title="Beside others, on the same kinds of card"
      about="Where two intervals overlap, the difference may be chance. Tests whose defect the card hid are left out."
    >
      <Table
        label="Comparison on the same cards"
        rows={rows}
        empty="No card was answered in this period."
        columns={[
          { head: 'Kind of card', cell: ({ kind }) => kind },
          { head: 'Who', cell: ({ who }) => who },
          {
            head: <Named term="decisions" />,
            number: true,
            cell: (row) => (row.decisions > 0 ? count(row.decisions) : '–'),
          },
          {
            head: <Named term="readSeconds" />,
            number: true,
            cell: (row) => duration(row.medianReadSeconds),
          },
          { head: <Named term="tooFastRate" />, cell: (row) => <RateFigure rate={row.tooFastRate} /> },
          { head: <Named term="approvalRate" />, cell: (row) => <RateFigure rate={row.approvalRate} /> },
          { head: <Named term="catchRate" />, cell: (row) => <RateFigure rate={row.catchRate} /> },
        ]}
      />
    </Panel>
  );
}
