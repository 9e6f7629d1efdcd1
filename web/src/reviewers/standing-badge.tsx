import type { Standing } from '@gatewatch/core/findings/finding';
import { StateBadge } from '../findings/state-badge';
import { Badge } from '../ui/badge';

/** A person is not marked as a problem for what the findings put down to the gate. */
export function StandingBadge({ standing }: { standing?: Pick<Standing, 'state' | 'gateWide'> | null }) {
  if (standing?.gateWide) return <Badge tone="watch">Gate-wide pattern</Badge>;
  return <StateBadge state={standing?.state ?? 'not_enough_evidence'} />;
}
