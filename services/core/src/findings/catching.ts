import { type Rate, rate } from '../statistics/wilson';
import { outOf, percent, plural } from '../wording/figures';
import { groupBy, sumOf } from '../statistics/grouping';
import { type Cell, type Evidence, type Tally, total } from './evidence';
import type { Conclusion, Health } from './finding';
import { rejectsControls, shareOf } from './rubber-stamping';
import { above, below } from './signs';

/**
 * The chance that a bad request would be caught. Follow-ups crowd the tests onto suspects, so when there
 * are any, each person's rate is weighted by their share of real decisions, with Kish's effective size.
 */
export function headlineCatchRate(cells: Cell[]): Health['catchRate'] {
  const all = total(cells);
  const plain = rate(all.caught, all.caught + all.missed);
  const tested = [...groupBy(cells, ({ reviewer }) => reviewer).values()]
    .map(total)
    .filter(({ caught, missed }) => caught + missed > 0);
  const traffic = sumOf(tested, ({ decisions }) => decisions);
  if (all.followUps === 0 || traffic === 0) return { ...plain, weighted: false };

  const value = Math.min(
    1,
    sumOf(tested, ({ decisions, caught, missed }) => ((decisions / traffic) * caught) / (caught + missed)),
  );
  const size =
    1 / sumOf(tested, ({ decisions, caught, missed }) => (decisions / traffic) ** 2 / (caught + missed));
  return { ...rate(value * size, size), count: plain.count, of: plain.of, weighted: true };
}

export function lowCatchRate({ cells, settingsOf }: Evidence): Conclusion[] {
  const judge = (subset: Cell[], action?: string): Conclusion[] => {
    const { weighted, ...catchRate } = headlineCatchRate(subset);
    const { targetCatchRate: target, clearingCatchRate } = settingsOf(action);
    if (!below(catchRate, target)) return [];
    const caught = weighted
      ? `${outOf(catchRate)} (${percent(catchRate.value)} once weighted by real traffic)`
      : shareOf(catchRate);
    return [
      {
        kind: 'low_catch_rate',
        level: below(catchRate, clearingCatchRate) ? 'problem' : 'watch',
        action,
        summary: `${caught} known-bad tests were caught. Even allowing for chance that is ${percent(catchRate.high)} at best, under the target of ${percent(target)}.`,
        evidence: { catchRate, target },
        advice:
          'Open the missed cards. Where the defect is hard to see, show the expected value beside the proposed one, at the top.',
        requests: { only: 'missed' },
      },
    ];
  };
  const ofGate = judge(cells);
  return ofGate.length > 0
    ? ofGate
    : [...groupBy(cells, ({ action }) => action)].flatMap(([action, subset]) => judge(subset, action));
}

const FEWEST_CONTROLS = 5;
const ABOUT_AS_OFTEN = 0.75;

export function rejectsEverything({ cells }: Evidence): Conclusion[] {
  const judge = (tally: Tally, reviewer?: string): Conclusion[] => {
    const falseRejectRate = rate(tally.controlsRejected, tally.controlsDecided);
    const catchRate = rate(tally.caught, tally.caught + tally.missed);
    const alike = (falseRejectRate.value ?? 0) >= ABOUT_AS_OFTEN * (catchRate.value ?? 1);
    if (falseRejectRate.of < FEWEST_CONTROLS || !rejectsControls(tally) || !alike) return [];
    const realRejectRate = rate(tally.rejects, tally.decisions);
    return [
      {
        kind: 'rejects_everything',
        level: above(falseRejectRate, 0.5) ? 'problem' : 'watch',
        reviewer,
        summary: `${shareOf(falseRejectRate)} sound controls were rejected, about as often as bad tests, so the catch rate says nothing about reading.`,
        evidence: { falseRejectRate, catchRate, rejectRate: realRejectRate },
        advice: below(realRejectRate, falseRejectRate.low ?? 0)
          ? 'Real requests are rejected far less, so the tests are being recognised. Retire the templates involved and derive new ones from real traffic.'
          : 'Ask what makes sound requests look unsafe. Often the card lacks the one fact that would settle it.',
        requests: { only: 'control_rejected' },
      },
    ];
  };
  const tested = [...groupBy(cells, ({ reviewer }) => reviewer)]
    .map(([reviewer, theirs]) => ({ reviewer, tally: total(theirs) }))
    .filter(({ tally }) => tally.controlsDecided > 0);
  const leaning = tested.filter(({ tally }) => tally.controlsRejected * 2 > tally.controlsDecided).length;
  const ofGate = leaning > 1 && leaning * 2 > tested.length ? judge(total(cells)) : [];
  return ofGate.length > 0 ? ofGate : tested.flatMap(({ reviewer, tally }) => judge(tally, reviewer));
}

const FEWEST_HIDDEN = 2;
const FEWEST_GATED = 20;

export function cardLacksFacts({ cells, settingsOf }: Evidence): Conclusion[] {
  const opened = (subset: Cell[], action?: string): Conclusion[] => {
    const { traceOpened, gated } = total(subset);
    const traceOpenRate: Rate = rate(traceOpened, gated);
    const limit = settingsOf(action).traceOpenLimit;
    if (gated < FEWEST_GATED || traceOpened <= limit * gated || !above(traceOpenRate, limit / 2)) return [];
    const summary = `The trace was opened on ${shareOf(traceOpenRate)} requests, so the card does not hold what reviewers need.`;
    const advice = 'Ask reviewers what they look up in the trace, and put that on the card.';
    return [
      {
        kind: 'card_lacks_facts',
        level: 'watch',
        action,
        summary,
        evidence: { traceOpenRate },
        advice,
        requests: { only: 'trace_opened' },
      },
    ];
  };
  const hidden = [...groupBy(cells, ({ cardVersion }) => cardVersion)].flatMap(
    ([cardVersion, subset]): Conclusion | [] => {
      const { missedUnshown, caught, missed } = total(subset);
      if (missedUnshown < FEWEST_HIDDEN) return [];
      return {
        kind: 'card_lacks_facts',
        level: 'watch',
        cardVersion,
        subject: 'hidden defects',
        summary: `On ${plural(missedUnshown, 'missed test')}, the card did not show what was wrong. No reviewer could have caught those.`,
        evidence: { hiddenDefects: rate(missedUnshown, caught + missed) },
        advice: 'Render the whole payload, and the facts to check it against.',
        requests: { only: 'missed' },
      };
    },
  );
  const ofGate = opened(cells);
  const traces =
    ofGate.length > 0
      ? ofGate
      : [...groupBy(cells, ({ action }) => action)].flatMap(([action, subset]) => opened(subset, action));
  return [...traces, ...hidden];
}
