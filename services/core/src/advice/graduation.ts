import { above, below } from '../findings/signs';
import type { MetricsRow } from '../metrics/metrics-row';
import type { Settings } from '../settings/gate-settings';
import type { Rate } from '../statistics/wilson';
import { outOf, percent } from '../wording/figures';

export interface ActionEvidence {
  action: string;
  metrics: MetricsRow;
  /** Every request said that it is reversible. */
  reversible: boolean;
  movesMoney: boolean;
  /** Of its unattended requests that are old enough, those undone within a week: in this window, and in the one before. */
  unattendedUndo: { now: Rate; before: Rate };
  unattendedErrors: Rate;
}

export interface ActionAdvice {
  verdict: 'graduate' | 'keep' | 'standing_control' | 'demote' | 'unattended';
  summary: string;
  /** What graduation takes, and which of it is met. */
  conditions: { met: boolean; text: string }[];
}

const MONEY = /refund|pay|credit|transfer|charge|payout|invoice|wire|purchase/i;
const ACCESS_OR_DELETION = /access|grant|permission|role|password|credential|delet|drop|purge|wipe|destroy/i;
const FEWEST_MATURE = 30;

/** Whether an action may run with less review, or needs more. It never advises removing a ceiling. */
export function adviseOn(evidence: ActionEvidence, settings: Settings): ActionAdvice {
  const { action, metrics, unattendedUndo, unattendedErrors } = evidence;
  const { approvalRate, tooFastRate, catchRate, undoRate, readSeconds } = metrics;
  const advice = (
    verdict: ActionAdvice['verdict'],
    summary: string,
    conditions: ActionAdvice['conditions'] = [],
  ) => ({ verdict, summary, conditions });

  if (unattendedUndo.now.count >= 3 && above(unattendedUndo.now, unattendedUndo.before.high ?? 1)) {
    return advice(
      'demote',
      `Send it to a person again: ${outOf(unattendedUndo.now)} unattended runs were undone, up from ${percent(unattendedUndo.before.value)}.`,
    );
  }
  if (above(unattendedErrors, settings.toleratedErrorRate)) {
    return advice(
      'demote',
      `Send it to a person again: second review found ${outOf(unattendedErrors)} unattended runs wrong.`,
    );
  }
  if (metrics.expiryRate.of === 0 && catchRate.of === 0)
    return advice('unattended', 'It runs unattended, and nothing shows that it has worsened.');
  if (
    settings.standingControl ||
    evidence.movesMoney ||
    MONEY.test(action) ||
    ACCESS_OR_DELETION.test(action)
  ) {
    return advice(
      'standing_control',
      'It touches money, access or deletion, so it stays gated however good its numbers are.',
    );
  }
  const conditions = [
    { met: evidence.reversible, text: 'every request says that it is reversible' },
    {
      met: above(approvalRate, settings.graduationApprovalRate),
      text: `approval is clearly above ${percent(settings.graduationApprovalRate)}`,
    },
    {
      met: readSeconds.of > 0 && below(tooFastRate, settings.hastyShare / 2),
      text: 'cards are read for an ordinary time',
    },
    { met: above(catchRate, settings.clearingCatchRate), text: 'tests show that bad requests are caught' },
    {
      met: undoRate.of >= FEWEST_MATURE && below(undoRate, settings.toleratedErrorRate),
      text: 'little is undone in the week after',
    },
  ];
  return conditions.every(({ met }) => met)
    ? advice(
        'graduate',
        'It can run unattended, with a sample reviewed. Keep any ceiling where it is.',
        conditions,
      )
    : advice(
        'keep',
        `Keep it gated: ${conditions.filter(({ met }) => met).length} of ${conditions.length} conditions for loosening are met.`,
        conditions,
      );
}
