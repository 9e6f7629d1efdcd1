import type { Estimate, MaybeEstimate } from '../statistics/difference';
import { duration, points } from '../wording/figures';
import type { OutcomeRate } from './outcomes';

export type Verdict = 'better' | 'worse' | 'equivalent' | 'inconclusive';

/** An arm minus the control. Read time is the difference of medians, in seconds. */
export type Effects = Record<OutcomeRate | 'readSeconds', MaybeEstimate>;

/** What is wrong with how the experiment was carried out. */
export interface Faults {
  /** The arms were not filled by lot, so no difference can be put down to the card. */
  skewed: boolean;
  /** Many saw another arm's card, which hides a difference. */
  diluted: boolean;
}

export const rises = ({ low }: MaybeEstimate): boolean => low !== null && low > 0;
export const falls = ({ high }: MaybeEstimate): boolean => high !== null && high < 0;

export const rangeText = ({ value, low, high }: Estimate): string =>
  `${points(value)} points (${points(low)} to ${points(high)})`;

export function verdictOf(catching: MaybeEstimate, margin: number, faults: Faults): Verdict {
  if (catching.value === null || faults.skewed) return 'inconclusive';
  if (rises(catching)) return 'better';
  if (falls(catching)) return 'worse';
  return catching.low > -margin && catching.high < margin && !faults.diluted ? 'equivalent' : 'inconclusive';
}

interface Judged {
  version: string;
  control: string;
  verdict: Verdict;
  effects: Effects;
}

function onCatching({ version, control, verdict, effects }: Judged, margin: number): string {
  const { catchRate, approvalRate } = effects;
  const moreApproving = `${version} is more approving than ${control}, with no evidence of better catching`;
  if (catchRate.value === null) {
    const opening = rises(approvalRate) ? moreApproving : 'Inconclusive';
    return `${opening}: it takes answered canaries on both ${version} and ${control} to tell.`;
  }
  const range = rangeText(catchRate);
  const within = `${Number((margin * 100).toFixed(1))} points`;
  return {
    better: `${version} is better than ${control}: people catch more, at ${range}.`,
    worse: `${version} is worse than ${control}: people catch less, at ${range}.`,
    equivalent: `${version} and ${control} are equivalent: catching differs by less than ${within}, at ${range}.`,
    inconclusive: rises(approvalRate)
      ? `${moreApproving}: catching is inconclusive, at ${range}.`
      : `Inconclusive: catching on ${version} differs from ${control} by ${range}.`,
  }[verdict];
}

function onGuardrails({
  verdict,
  effects: { falseRejectRate, approvalRate, readSeconds },
}: Judged): string[] {
  return [
    rises(falseRejectRate) &&
      `It also makes people reject more good requests, by ${points(falseRejectRate.value)} points.`,
    verdict !== 'inconclusive' && rises(approvalRate) && 'It is more approving.',
    rises(readSeconds) && `It takes ${duration(readSeconds.value)} longer to read.`,
    falls(readSeconds) && `People spend ${duration(-(readSeconds.value ?? 0))} less on it.`,
  ].filter((sentence) => sentence !== false);
}

/** The verdict in plain words, then whichever guardrails moved. */
export function summaryOf(judged: Judged, margin: number, faults: Faults): string {
  if (faults.skewed)
    return `Inconclusive: the split is skewed, so ${judged.version} cannot be judged against ${judged.control}.`;
  const dilution = faults.diluted ? ['Many requests are not known to have shown their assigned card.'] : [];
  return [onCatching(judged, margin), ...onGuardrails(judged), ...dilution].join(' ');
}
