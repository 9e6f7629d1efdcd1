import type { Verdict } from '@gatewatch/core/experiments/verdict';
import { words } from '@gatewatch/core/wording/figures';
import { Badge, type Tone } from '../ui/badge';

const TONES: Record<Verdict, Tone> = {
  better: 'healthy',
  worse: 'problem',
  equivalent: 'neutral',
  inconclusive: 'neutral',
};

export const VerdictBadge = ({ verdict }: { verdict: Verdict }) => (
  <Badge tone={TONES[verdict]}>{words(verdict)}</Badge>
);
