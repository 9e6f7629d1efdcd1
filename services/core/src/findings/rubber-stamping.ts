import type { Settings } from '../settings/gate-settings';
import { zFor } from '../statistics/simultaneous';
import { type Rate, rate } from '../statistics/wilson';
import { count, outOf, percent } from '../wording/figures';
import { groupBy } from '../statistics/grouping';
import { type Cell, RECENT_DAYS, type RotaEvidence, type Tally, total } from './evidence';
import type { Conclusion, Level, Standing } from './finding';
import {
  above,
  below,
  fairCatchRate,
  type Haste,
  hasteOf,
  kindOfCard,
  missTally,
  streakChance,
} from './signs';

type Sign = Pick<Conclusion, 'level' | 'summary' | 'evidence' | 'requests'>;

const UNLIKELY_STREAK = 0.002;

export const shareOf = (of: Rate): string => `${outOf(of)} (${percent(of.value)})`;

/** Catching means nothing from someone who rejects sound requests too. */
export const rejectsControls = ({ controlsRejected, controlsDecided }: Tally): boolean =>
  above(rate(controlsRejected, controlsDecided), 0.3);

/** While tests point the other way, haste alone stays a watch: some people are fast and right. */
function hasteSign({ tooFast, approval, stamping, recent }: Haste, catchRate: Rate): Sign {
  const catching = catchRate.count * 2 > catchRate.of;
  const when = recent ? `In the last ${RECENT_DAYS} days, ` : '';
  return {
    level: stamping && !catching ? 'problem' : 'watch',
    summary: `${when}${shareOf(tooFast)} approvals came too fast for the card to have been read, and ${percent(approval.value)} of decisions were approvals.`,
    evidence: { tooFastRate: tooFast, approvalRate: approval, catchRate },
    requests: { only: 'too_fast' },
  };
}

const missesSign = (catchRate: Rate, more = '', evidence = {}): Sign => ({
  level: 'problem',
  summary: `${count(catchRate.of - catchRate.count)} of ${count(catchRate.of)} known-bad tests were let through${more}.`,
  evidence: { catchRate, ...evidence },
  requests: { only: 'missed' },
});

interface Person extends Omit<Standing, 'gateWide'> {
  sign?: Sign;
  /** What their own counts suggest, however few they are. Undefined when they have none. */
  leansHasty?: boolean;
  leansMissing?: boolean;
}

interface Rota {
  settings: Settings;
  size: number;
  all: Tally;
  byKindOfCard: Map<string, Tally>;
}

function judgePerson(
  reviewer: string,
  cells: Cell[],
  answers: boolean[],
  { settings, size, all, byKindOfCard }: Rota,
): Person {
  const own = total(cells);
  const catchRate = fairCatchRate(own);
  const allTests = fairCatchRate(all);
  const tally = missTally(
    answers,
    rate(allTests.count - catchRate.count, allTests.of - catchRate.of),
    settings,
  );
  const cleared = above(catchRate, settings.clearingCatchRate) && tally.value < tally.limit / 2;
  const haste = hasteOf(cells, settings);

  const signs: Sign[] = [];
  if (below(fairCatchRate(own, zFor(size)), settings.clearingCatchRate)) signs.push(missesSign(catchRate));
  else if (tally.value >= tally.limit)
    signs.push(missesSign(catchRate, ', most of the latest among them', { missTally: tally.value }));
  if (haste && !cleared) signs.push(hasteSign(haste, catchRate));
  if (!cleared && streakChance(cells, byKindOfCard) < UNLIKELY_STREAK / size) {
    const summary = `The last ${count(own.streak)} decisions were all approvals, which is very unlikely given what others edit or reject on the same cards.`;
    signs.push({
      level: 'watch',
      summary,
      evidence: { streak: own.streak, catchRate },
      requests: { outcome: 'approve' },
    });
  }
  const sign = signs.find(({ level }) => level === 'problem') ?? signs[0];

  const secondReview = rate(own.secondReviewErrors, own.secondReviews);
  const vouched =
    cleared && !rejectsControls(own)
      ? `Caught ${outOf(catchRate)} known-bad tests${haste ? ': fast, and right' : ''}.`
      : below(secondReview, settings.toleratedErrorRate) &&
        `Second review found ${outOf(secondReview)} approvals wrong.`;
  const unproven =
    catchRate.of === 0
      ? 'No test has been answered.'
      : `Caught ${outOf(catchRate)} known-bad tests, which does not settle it either way.`;
  const lately = total(cells.filter(({ recent }) => recent));
  return {
    reviewer,
    state: sign?.level ?? (vouched ? 'healthy' : 'not_enough_evidence'),
    summary: sign?.summary ?? (vouched || unproven),
    catchRate,
    followUp: sign
      ? sign.level === 'watch' || !below(catchRate, settings.clearingCatchRate)
      : tally.value > 0,
    sign,
    leansHasty:
      own.timedApprovals === 0
        ? undefined
        : [own, lately].some((period) => period.tooFast > settings.hastyShare * period.timedApprovals),
    leansMissing: catchRate.value === null ? undefined : catchRate.value < settings.clearingCatchRate,
  };
}

/** More than half, and more than one: a rota of one is a person. */
function most(leanings: (boolean | undefined)[]): boolean {
  const leaning = leanings.filter(Boolean).length;
  return leaning > 1 && leaning * 2 > leanings.filter((known) => known !== undefined).length;
}

function gateSign(people: Person[], cells: Cell[], { settings, all }: Rota): Sign | undefined {
  const catchRate = fairCatchRate(all);
  const haste = hasteOf(cells, settings);
  const signs: Sign[] = [];
  if (
    haste &&
    most(people.map(({ leansHasty }) => leansHasty)) &&
    !above(catchRate, settings.clearingCatchRate)
  ) {
    signs.push(hasteSign(haste, catchRate));
  }
  if (below(catchRate, settings.clearingCatchRate) && most(people.map(({ leansMissing }) => leansMissing)))
    signs.push(missesSign(catchRate));
  for (const level of ['problem', 'watch'] satisfies Level[]) {
    const flagged = people.map(({ sign }) => sign?.level === 'problem' || sign?.level === level);
    const summary = `${flagged.filter(Boolean).length} of ${people.length} reviewers show signs of not reading.`;
    if (most(flagged))
      signs.push({ level, summary, evidence: { catchRate }, requests: { outcome: 'approve' } });
  }
  return signs.find(({ level }) => level === 'problem') ?? signs[0];
}

const ADVICE = {
  gate: 'Send fewer cards before asking people to try harder: let routine, reversible actions run under a ceiling, and put the deciding fact at the top of what remains.',
  gateMisses:
    'Misses alone do not show the cause. Open the missed cards: if the defect is hard to see, change the card; if it is plain, send fewer cards.',
  problem:
    "Look at this person's queue before their conduct: go through these requests with them, and lighten their load.",
  watch: 'Nothing is proven. Let tests settle it; an armed gate plants more for this person until they do.',
};

/** How each person stands, and the findings. A pattern that most of the rota shows is the gate's, not theirs. */
export function judgeRota({ cells, answers, settingsOf }: RotaEvidence): {
  standings: Standing[];
  conclusions: Conclusion[];
} {
  const byPerson = [...groupBy(cells, ({ reviewer }) => reviewer)].filter(([, theirs]) =>
    theirs.some(
      ({ decisions, caught, missed, controlsDecided }) => decisions + caught + missed + controlsDecided > 0,
    ),
  );
  const byKindOfCard = new Map([...groupBy(cells, kindOfCard)].map(([kind, alike]) => [kind, total(alike)]));
  const rota = { settings: settingsOf(), size: byPerson.length, all: total(cells), byKindOfCard };
  const people = byPerson.map(([reviewer, theirs]) =>
    judgePerson(reviewer, theirs, answers.get(reviewer) ?? [], rota),
  );

  const shared = gateSign(people, cells, rota);
  const isShared = (sign: Sign) =>
    shared !== undefined && (shared.level === 'problem' || sign.level === 'watch');
  const kind = 'rubber_stamping';
  const conclusions = people.flatMap(({ reviewer, sign }): Conclusion | [] =>
    sign && !isShared(sign) ? { kind, reviewer, ...sign, advice: ADVICE[sign.level] } : [],
  );
  if (shared)
    conclusions.unshift({
      kind,
      ...shared,
      summary: `${shared.summary} The pattern runs across the rota.`,
      advice:
        shared.requests.only === 'missed' && !hasteOf(cells, rota.settings) ? ADVICE.gateMisses : ADVICE.gate,
    });

  const standings = people.map(({ reviewer, state, summary, catchRate, followUp, sign }): Standing => {
    const gateWide = sign !== undefined && isShared(sign);
    const said = gateWide ? `${summary} Most of the rota shows the same, which points at the gate.` : summary;
    return { reviewer, state, summary: said, catchRate, followUp, gateWide };
  });
  return { standings, conclusions };
}
