import type { State } from '@gatewatch/core/findings/finding';
import { words } from '@gatewatch/core/wording/figures';
import { Badge } from '../ui/badge';

export const StateBadge = ({ state }: { state: State }) => (
  <Badge tone={state === 'not_enough_evidence' ? 'neutral' : state}>{words(state)}</Badge>
);
