'use client';

import { count, duration } from '@gatewatch/core/wording/figures';
import { useMetrics } from '../api/use-metrics';
import { ExportButton } from '../exports/export-button';
import { useFindings } from '../findings/use-findings';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { rotaHeadline } from './standing';
import { StandingBadge } from './standing-badge';

function Rota() {
  const { filters, link, from, to } = useView();
  const findings = useFindings(filters);
  const standings = new Map(
    findings.data?.gates[0]?.standings.map((standing) => [standing.reviewer, standing]),
  );
  const behind = (reviewer: string | null | undefined, filter: Record<string, string>) =>
    link('/requests/', { from, to, reviewer, ...filter });
  return (
    <Panel>
      <Loaded from={findings} height={25}>
        {(data) => standings.size > 0 && <p className="answer">{rotaHeadline(data)}</p>}
      </Loaded>
      <Loaded from={useMetrics(filters, 'reviewer')} height={240}>
        {({ rows }) => (
          <Table
            label="Reviewers"
            rows={rows}
            empty="Nobody was shown a card in this period. Try a longer one."
            columns={[
              {
                head: 'Reviewer',
                cell: ({ group: { reviewer } }) => (
                  <Link href={link('/reviewer/', { reviewer })}>{reviewer}</Link>
                ),
              },
              {
                head: 'Standing',
                cell: ({ group }) =>
                  findings.data && <StandingBadge standing={standings.get(group.reviewer ?? '')} />,
              },
              { head: <Named term="decisions" />, number: true, cell: (row) => count(row.decisions) },
              {
                head: <Named term="readSeconds" />,
                number: true,
                cell: (row) => duration(row.readSeconds.p50),
              },
              {
                head: <Named term="tooFastRate" />,
                cell: (row) => (
                  <RateFigure
                    rate={row.tooFastRate}
                    href={behind(row.group.reviewer, { only: 'too_fast' })}
                  />
                ),
              },
              {
                head: <Named term="approvalRate" />,
                cell: (row) => (
                  <RateFigure
                    rate={row.approvalRate}
                    href={behind(row.group.reviewer, { outcome: 'approve' })}
                  />
                ),
              },
              {
                head: <Named term="editShare" />,
                cell: (row) => (
                  <RateFigure rate={row.editShare} href={behind(row.group.reviewer, { outcome: 'edit' })} />
                ),
              },
              {
                head: <Named term="catchRate" />,
                cell: (row) => (
                  <RateFigure rate={row.catchRate} href={behind(row.group.reviewer, { only: 'tests' })} />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      <div className="row apart">
        <p className="muted small" style={{ flex: '1 1 320px' }}>
          In alphabetical order, because people get different cards and these figures do not rank them. Each
          line under a figure is its <Named term="interval" />. A person’s page compares like with like.
        </p>
        <ExportButton of="metrics" query={{ ...filters, by: 'reviewer' }} />
      </div>
    </Panel>
  );
}

export function ReviewersPage() {
  return (
    <GatePage title="Reviewers">
      <Rota />
    </GatePage>
  );
}
