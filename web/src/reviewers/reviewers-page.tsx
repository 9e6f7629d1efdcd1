'use client';

import { count } from '@gatewatch/core/wording/figures';
import { useMetrics } from '../api/use-metrics';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';

function ByReviewer() {
  const { filters, link } = useView();
  return (
    <Panel title="By reviewer">
      <Loaded from={useMetrics(filters, 'reviewer')}>
        {({ rows }) => (
          <Table
            label="Reviewers"
            rows={rows}
            columns={[
              { head: 'Reviewer', cell: ({ group }) => group.reviewer },
              { head: <Named term="decisions" />, number: true, cell: (row) => count(row.decisions) },
              {
                head: <Named term="approvalRate" />,
                cell: (row) => (
                  <RateFigure
                    rate={row.approvalRate}
                    href={link('/requests/', { ...row.group, outcome: 'approve' })}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function ReviewersPage() {
  return (
    <GatePage title="Reviewers">
      <ByReviewer />
    </GatePage>
  );
}
