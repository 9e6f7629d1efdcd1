import type { Findings, State } from '@gatewatch/core/findings/finding';
import { plural } from '@gatewatch/core/wording/figures';

export const isFlagged = (state: State | undefined): boolean => state === 'problem' || state === 'watch';

/** The rota in one sentence. A lack of evidence is never worded as a clean result. */
export function rotaHeadline({ findings, gates: [health] }: Findings): string {
  const standings = health?.standings ?? [];
  const flagged = standings.filter(({ state }) => isFlagged(state)).length;
  const cleared = standings.filter(({ state }) => state === 'healthy').length;
  const rota = plural(standings.length, 'reviewer');
  if (findings.some(({ kind, reviewer }) => kind === 'rubber_stamping' && !reviewer)) {
    return flagged > standings.length / 2
      ? 'Most of the rota shows the same rubber-stamping, which points at the gate and not at any one person.'
      : 'The rota as a whole shows rubber-stamping, which points at the gate and not at any one person.';
  }
  if (flagged > 0) return `${flagged} of ${rota} ${flagged === 1 ? 'shows' : 'show'} signs of not reading.`;
  return cleared === 0
    ? 'There is not enough evidence yet to say how carefully anyone reads.'
    : `No sign of rubber-stamping was found. Tests vouch for ${cleared} of ${rota} so far.`;
}
