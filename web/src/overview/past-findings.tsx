import type { FindingRecord } from '@gatewatch/core/findings/finding';
import { FINDING_TITLES } from '@gatewatch/core/findings/judge';
import { dateText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';

export function PastFindings() {
  const { gate, here } = useView();
  const { data } = useApi<{ findings: FindingRecord[] }>(gatePath(gate.gate, 'findings'));
  const cleared = data?.findings.filter(({ clearedAt }) => clearedAt).slice(0, 10) ?? [];
  if (cleared.length === 0) return null;
  return (
    <Panel title="Findings that have cleared">
      <Table
        label="Cleared findings"
        rows={cleared}
        columns={[
          { head: 'Finding', cell: ({ kind }) => FINDING_TITLES[kind] },
          { head: 'As last seen', cell: ({ summary }) => summary },
          {
            head: 'Opened',
            number: true,
            cell: ({ openedAt }) => (
              <Link href={here({ from: undefined, to: openedAt.slice(0, 10) })}>{dateText(openedAt)}</Link>
            ),
          },
          { head: 'Cleared', number: true, cell: ({ clearedAt }) => clearedAt && dateText(clearedAt) },
        ]}
      />
    </Panel>
  );
}
