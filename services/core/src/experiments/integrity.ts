import { isSkewed } from '../statistics/normal-mixture';
import { count, percent, plural } from '../wording/figures';
import type { Experiment } from './plan';
import type { ArmResult } from './results';
import type { Faults } from './verdict';

/** Gates learn of a start or a stop a little late, so a few cards will always be off plan. */
export const TOLERATED_OFF_PLAN = 0.05;

export interface Warning {
  kind: 'declared_afterwards' | 'skewed_split' | 'wrong_card' | 'card_unknown';
  message: string;
}

/** Checks that the experiment was carried out as planned. */
export function integrityOf(experiment: Experiment, arms: ArmResult[]): Faults & { warnings: Warning[] } {
  const total = (part: 'assigned' | 'wrongCard' | 'cardUnknown') =>
    arms.reduce((sum, arm) => sum + arm[part], 0);
  const shares = arms.map(({ share }) => share);
  const skewOf = (what: string, counts: number[], advice: string): Warning[] => {
    const split = `${counts.map(count).join(' to ')}, where ${shares.map(percent).join(' to ')} was planned`;
    return isSkewed(counts, shares)
      ? [{ kind: 'skewed_split', message: `${what} are split ${split}. ${advice}` }]
      : [];
  };
  const lostEvents =
    'Check that the gate reports every request on every card, and never picks an id to get a card.';
  const lostAnswers = 'Check whether canaries on one card expire or fail to appear.';
  const skews = [
    ...skewOf(
      'Requests',
      arms.map(({ assigned }) => assigned),
      lostEvents,
    ),
    ...skewOf(
      'Answered canaries',
      arms.map(({ catchRate }) => catchRate.of),
      lostAnswers,
    ),
  ];
  const [assigned, wrongCard, cardUnknown] = [total('assigned'), total('wrongCard'), total('cardUnknown')];
  const diluted = wrongCard + cardUnknown > TOLERATED_OFF_PLAN * assigned;
  const withheld = diluted ? ' That hides differences, so the cards cannot be called equivalent.' : '';

  const warnings = [...skews];
  if (wrongCard > 0) {
    const message = `${count(wrongCard)} of ${plural(assigned, 'request')} showed a card other than the one assigned. They count for the arm that they were assigned to.`;
    warnings.push({ kind: 'wrong_card', message: message + withheld });
    if (skews.length === 0)
      warnings.push(
        ...skewOf(
          'Cards shown',
          arms.map(({ shown }) => shown),
          'Check that the gate draws the assigned version.',
        ),
      );
  }
  if (cardUnknown > 0) {
    const message = `The gate did not report the card of ${plural(cardUnknown, 'answered request')}, so it cannot be checked against the plan.`;
    warnings.push({ kind: 'card_unknown', message: message + withheld });
  }
  if (experiment.declaredAfterwards) {
    const message =
      'This plan was declared afterwards: it covers requests from before it was logged, so the log cannot show that its dates and margin were chosen before the results were known.';
    warnings.push({ kind: 'declared_afterwards', message });
  }
  return { skewed: skews.length > 0, diluted, warnings };
}
