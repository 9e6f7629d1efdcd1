import type { Settings } from '../settings/gate-settings';
import { type Rate, rate } from '../statistics/wilson';
import { addDays, daysIn } from '../time/calendar';
import { outOf, percent, plural } from '../wording/figures';
import { controlException, recurringUnverified, undoRising } from './aftermath';
import { cardLacksFacts, headlineCatchRate, lowCatchRate, rejectsEverything } from './catching';
import { sumOf } from '../statistics/grouping';
import { type Evidence, total } from './evidence';
import { fatigue } from './fatigue';
import { type Conclusion, FINDING_KINDS, type FindingKind, type Health } from './finding';
import { noRejections, reasonCluster, reasonsMissing } from './rejections';
import { judgeRota, rejectsControls } from './rubber-stamping';
import { above, below } from './signs';
import { gateSilent, gateTooWide, overload } from './workload';

const RULES = [
  controlException,
  lowCatchRate,
  rejectsEverything,
  overload,
  gateTooWide,
  gateSilent,
  fatigue,
  cardLacksFacts,
  undoRising,
  noRejections,
  recurringUnverified,
  reasonCluster,
  reasonsMissing,
];

/** Problems first, and the gate before any person. */
export const byUrgency = (a: Conclusion, b: Conclusion): number =>
  Number(a.level === 'watch') - Number(b.level === 'watch') ||
  Number(a.reviewer !== undefined) - Number(b.reviewer !== undefined) ||
  FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind);

export const FINDING_TITLES: Record<FindingKind, string> = {
  rubber_stamping: 'Rubber-stamping',
  control_exception: 'The control was bypassed',
  low_catch_rate: 'Too few bad requests are caught',
  rejects_everything: 'Sound requests are rejected',
  overload: 'The load is high or growing',
  gate_too_wide: 'The gate is too wide',
  gate_silent: 'The gate is silent',
  fatigue: 'Long sittings put attention at risk',
  card_lacks_facts: 'The card lacks facts',
  undo_rising: 'More is being undone',
  no_rejections: 'Nothing is ever rejected',
  recurring_unverified: 'The same thing is never verified',
  reason_cluster: 'Rejections cluster',
  reasons_missing: 'Rejections lack reasons',
};

const MOST_TESTS_TO_PLAN = 5000;

/** How many more tests would settle it, were they caught as those so far suggest. */
function testsNeeded(catchRate: Rate, { clearingCatchRate, targetCatchRate }: Settings): number {
  const likely = (catchRate.of * (catchRate.value ?? 0) + 2 * targetCatchRate) / (catchRate.of + 2);
  for (let more = 1; more < MOST_TESTS_TO_PLAN; more++) {
    const then = rate(catchRate.of * (catchRate.value ?? 0) + likely * more, catchRate.of + more);
    if (above(then, clearingCatchRate) || below(then, targetCatchRate)) return more;
  }
  return MOST_TESTS_TO_PLAN;
}

function progressOf(catchRate: Rate, { days, from, to, settingsOf }: Evidence): Health['progress'] {
  const settings = settingsOf();
  if (above(catchRate, settings.clearingCatchRate) || below(catchRate, settings.targetCatchRate)) return null;
  const tested = days.filter(({ day, caught, missed }) => day >= from && caught + missed > 0);
  const perDay = sumOf(tested, ({ caught, missed }) => caught + missed) / daysIn(tested[0]?.day ?? to, to);
  const needed = testsNeeded(catchRate, settings);
  return {
    answered: catchRate.of,
    needed,
    expectedOn: perDay > 0 ? addDays(to, Math.ceil(needed / perDay)) : null,
  };
}

/** Misses show that bad requests get through, but not that anyone was hasty. */
function clauseFor({ kind, level, requests }: Conclusion): string {
  if (kind !== 'rubber_stamping') return FINDING_TITLES[kind].toLowerCase();
  if (requests.only === 'missed') return 'too many known-bad tests are let through';
  return `${level === 'watch' ? 'there are signs of' : 'the evidence shows'} rubber-stamping`;
}

function verdictOn(
  evidence: Evidence,
  catchRate: Rate,
  [leading]: Conclusion[],
): Pick<Health, 'state' | 'summary' | 'advice'> {
  const settings = evidence.settingsOf();
  const all = total(evidence.cells);
  const errors = rate(all.secondReviewErrors, all.secondReviews);
  const proof =
    above(catchRate, settings.clearingCatchRate) && !rejectsControls(all)
      ? `reviewers caught ${outOf(catchRate)} known-bad tests`
      : below(errors, settings.toleratedErrorRate) &&
        `a second review found ${outOf(errors)} approvals wrong`;

  if (leading) {
    const what = clauseFor(leading);
    const works = proof && !below(catchRate, settings.targetCatchRate);
    const where = leading.reviewer === undefined ? '' : " in one reviewer's queue";
    const summary =
      leading.level === 'problem'
        ? `This gate ${where || leading.kind === 'control_exception' ? 'has a problem' : 'is not working as a control'}: ${what}${where}.`
        : `${works ? `This gate works (${proof}), but needs` : 'This gate needs'} a look: ${what}${where}.`;
    return { state: leading.level, summary, advice: leading.advice };
  }
  if (proof) return { state: 'healthy', summary: `This gate is working: ${proof}.`, advice: null };

  const state = 'not_enough_evidence';
  if (all.cards === 0)
    return {
      state,
      summary: 'No request in this period, and under these filters, went to a person.',
      advice: null,
    };
  if (catchRate.of > 0) {
    const range = `${percent(catchRate.low)} to ${percent(catchRate.high)}`;
    return {
      state,
      summary: `Too early to tell: ${plural(catchRate.of, 'test')} put the catch rate anywhere from ${range}.`,
      advice: 'Keep the canaries running.',
    };
  }
  const summary =
    errors.of > 0
      ? `Too early to tell: a second review found ${outOf(errors)} approvals wrong.`
      : 'Nothing looks wrong, but nothing shows that this gate would stop a bad request.';
  return { state, summary, advice: 'Arm canaries. If the gate cannot plant them, use second review.' };
}

/** Every finding on a gate, most urgent first, and what they add up to. */
export function judgeGate(evidence: Evidence): { conclusions: Conclusion[]; health: Omit<Health, 'gate'> } {
  const { standings, conclusions: stamping } = judgeRota(evidence);
  const conclusions = [...stamping, ...RULES.flatMap((rule) => rule(evidence))].sort(byUrgency);
  const catchRate = headlineCatchRate(evidence.cells);
  const health = {
    ...verdictOn(evidence, catchRate, conclusions),
    catchRate,
    progress: progressOf(catchRate, evidence),
    standings,
  };
  return { conclusions, health };
}
