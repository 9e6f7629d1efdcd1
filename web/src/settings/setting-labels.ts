import type { Settings } from '@gatewatch/core/settings/gate-settings';

export interface SettingLabel {
  label: string;
  hint?: string;
  /** Stored as a share, and typed as a percentage. */
  percent?: boolean;
  options?: [value: string, label: string][];
}

type Section = Partial<Record<keyof Settings, SettingLabel>>;

const share = (label: string, hint?: string): SettingLabel => ({
  label: `${label} (%)`,
  hint,
  percent: true,
});

export const SECTIONS: Record<string, Section> = {
  General: {
    timeZone: { label: 'Time zone', hint: 'Days and hours follow it. An IANA name, such as Europe/Berlin.' },
    reviewerPrivacy: {
      label: 'Reviewers are shown',
      hint: 'Unmasking a name is logged. Only an admin can change this.',
      options: [
        ['names', 'By name'],
        ['pseudonyms', 'By pseudonym'],
        ['totals', 'As team totals only'],
      ],
    },
    ceilingAmount: { label: 'Ceiling', hint: 'An unattended amount above it is an exception.' },
    ceilingCurrency: { label: 'Currency of the ceiling' },
  },
  Reading: {
    minimumBudgetSeconds: { label: 'Shortest reading budget (s)' },
    wordsPerMinute: { label: 'Reading speed (words a minute)' },
    tooFastShare: share('Too fast under', 'Of the card’s reading budget.'),
    attentionMinutesPerDay: { label: 'Attention budget (min a day)', hint: 'For each reviewer.' },
    sittingGapMinutes: { label: 'A sitting ends after (min)' },
    longestSitting: { label: 'Longest good sitting (decisions)' },
  },
  'Canaries and second review': {
    canaryShare: share('Canaries', 'Of all cards.'),
    controlShare: share('Sound controls', 'Of canaries.'),
    followUpShare: share('Follow-up canaries', 'Of the cards of someone in doubt.'),
    dailyCanaryCap: { label: 'Most canaries a day' },
    personalCanaryCap: { label: 'Most a day for one person' },
    secondReviewShare: share('Second-review sample'),
    secondReviewSeed: { label: 'Seed of the sample', hint: 'The same seed draws the same sample.' },
  },
  'When a finding opens': {
    targetCatchRate: share('Target catch rate'),
    clearingCatchRate: share('Catch rate that clears a person'),
    hastyShare: share('Haste', 'Share of approvals that are too fast.'),
    stampingApprovalRate: share('Approval rate that makes haste a problem'),
    stampingDecisions: { label: 'Over at least (decisions)' },
    missTallyLimit: { label: 'Limit of the miss tally', hint: '5 is about four misses in a row.' },
    gateRateWatch: share('Gate rate to watch'),
    gateRateProblem: share('Gate rate that is a problem'),
    volumeMultiple: { label: 'Growth in volume (times)' },
    traceOpenLimit: share('Trace opened on'),
  },
  'Loosening the gate': {
    graduationApprovalRate: share('Approval rate needed'),
    toleratedErrorRate: share('Tolerated errors and undos'),
    standingControl: {
      label: 'Standing control',
      hint: 'Money, access and deletion always are.',
      options: [
        ['false', 'No'],
        ['true', 'Yes, never loosen'],
      ],
    },
  },
};

export const LABELS: Section = Object.assign({}, ...Object.values(SECTIONS)) as Section;

/** A setting as it is typed. */
export function typed(name: keyof Settings, value: unknown): string {
  if (value === null || value === undefined) return '';
  return LABELS[name]?.percent ? String(Number((Number(value) * 100).toFixed(2))) : String(value);
}
