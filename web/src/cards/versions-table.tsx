import type { CardVersion } from '@gatewatch/core/cards/versions';
import type { OutcomeRate } from '@gatewatch/core/experiments/outcomes';
import { count, dateText, duration } from '@gatewatch/core/wording/figures';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { RateFigure, Unknown } from '../ui/rate';
import { type Column, Table } from '../ui/table';

const BEHIND: Record<OutcomeRate, string> = {
  catchRate: 'tests',
  falseRejectRate: 'control_rejected',
  approvalRate: 'decided',
};

export function VersionsTable({ versions, chosen }: { versions: CardVersion[]; chosen: CardVersion }) {
  const { here, link } = useView();
  const rateColumn = (outcome: OutcomeRate): Column<CardVersion> => ({
    head: <Named term={outcome} />,
    cell: ({ action, version, firstDay, lastDay, metrics }) =>
      metrics ? (
        <RateFigure
          rate={metrics[outcome]}
          href={link('/requests/', {
            action,
            cardVersion: version,
            from: firstDay,
            to: lastDay,
            only: BEHIND[outcome],
          })}
        />
      ) : (
        <Unknown why="No evidence yet" />
      ),
  });
  return (
    <Table
      label="Card versions, newest first"
      rows={versions.toReversed()}
      columns={[
        {
          head: 'Version',
          cell: (row) =>
            row === chosen ? (
              <strong aria-current>{row.version}</strong>
            ) : (
              <Link href={here({ version: row.version, against: undefined })} scroll={false}>
                {row.version}
              </Link>
            ),
        },
        rateColumn('catchRate'),
        rateColumn('falseRejectRate'),
        rateColumn('approvalRate'),
        {
          head: 'In use',
          cell: ({ firstDay, lastDay }) => (
            <span className="figure">
              {firstDay && lastDay
                ? [...new Set([firstDay, lastDay])].map((day) => dateText(day)).join(' to ')
                : 'Not shown yet'}
            </span>
          ),
        },
        { head: 'Words', number: true, cell: ({ medianWords }) => count(medianWords) },
        {
          head: <Named term="readSeconds" />,
          number: true,
          cell: ({ metrics }) => duration(metrics?.readSeconds.p50),
        },
      ]}
    />
  );
}
