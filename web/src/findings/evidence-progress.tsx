import type { Health } from '@gatewatch/core/findings/finding';
import { dateText, plural } from '@gatewatch/core/wording/figures';

/** How far tests are from settling whether the gate works. */
export function EvidenceProgress({ progress }: { progress: NonNullable<Health['progress']> }) {
  const { answered, needed, expectedOn } = progress;
  return (
    <label className="stack tight" style={{ maxWidth: 520 }}>
      <span className="muted small">
        {plural(answered, 'known-bad test')} answered. About {needed} more should settle the catch rate
        {expectedOn ? `, by ${dateText(expectedOn)} at this pace.` : '.'}
      </span>
      <progress value={answered} max={answered + needed} />
    </label>
  );
}
