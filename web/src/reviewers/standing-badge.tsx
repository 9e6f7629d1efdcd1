import type { Standing } from '@gatewatch/core/findings/finding';
import { StateBadge } from '../findings/state-badge';
import { Badge } from '../ui/badge';
import { pointsAtGate } from './standing';

/** A person is not marked as a problem for what the findings put down to the gate. */
export function StandingBadge({ standing }: { standing?: Pick<Standing, 'state' | 'summary'> | null }) {
  if (standing && pointsAtGate(standing)) return <Badge tone="watch">Gate-wide pattern</Badge>;
  return <StateBadge state={standing?.state ?? 'not_enough_evidence'} />;
}
