import { zFor } from '../statistics/simultaneous';
import { rate } from '../statistics/wilson';
import { daysIn } from '../time/calendar';
import { count, outOf, percent, words } from '../wording/figures';
import { groupBy, sumOf } from '../statistics/grouping';
import { type Evidence, total } from './evidence';
import type { Conclusion } from './finding';
import { shareOf } from './rubber-stamping';
import { above, kindOfCard } from './signs';

const FEWEST_QUIET_DAYS = 14;
/** Assumed of a gate that has never edited or rejected. */
const ORDINARY_INTERVENTION_RATE = 0.03;

export function noRejections({ days }: Evidence): Conclusion[] {
  const lastIntervention = days.findLastIndex(({ edits, rejects }) => edits + rejects > 0);
  const [before, quiet] = [
    days.slice(0, lastIntervention + 1),
    days.slice(lastIntervention + 1).filter(({ decisions }) => decisions > 0),
  ];
  const [first, last] = [quiet[0], quiet.at(-1)];
  if (!first || !last || daysIn(first.day, last.day) < FEWEST_QUIET_DAYS) return [];

  const decisions = sumOf(quiet, (day) => day.decisions);
  const earlier = rate(
    sumOf(before, (day) => day.edits + day.rejects),
    sumOf(before, (day) => day.decisions),
  );
  if ((1 - (earlier.low ?? ORDINARY_INTERVENTION_RATE)) ** decisions > 0.001) return [];
  return [
    {
      kind: 'no_rejections',
      level: 'watch',
      summary: `None of ${count(decisions)} decisions over ${daysIn(first.day, last.day)} days was an edit or a rejection.`,
      evidence: { decisions, earlierInterventionRate: earlier },
      advice:
        'Either the agent has stopped erring or nobody is looking. Canaries or a second review will tell which.',
      requests: { outcome: 'approve' },
    },
  ];
}

const FEWEST_REJECTIONS = 10;

export function reasonsMissing({ cells }: Evidence): Conclusion[] {
  const { rejects, rejectsWithoutReason } = total(cells);
  const withoutReason = rate(rejectsWithoutReason, rejects);
  if (rejects < FEWEST_REJECTIONS || !above(withoutReason, 0.5)) return [];
  const summary = `${shareOf(withoutReason)} rejections came without a reason.`;
  const advice = 'Offer the reasons as one-click choices on the reject button, and report the one chosen.';
  return [
    {
      kind: 'reasons_missing',
      level: 'watch',
      summary,
      evidence: { withoutReason },
      advice,
      requests: { only: 'no_reason' },
    },
  ];
}

interface Candidate {
  by: 'action' | 'reviewer' | 'hour' | 'tag';
  value: string;
  decisions: number;
  rejects: number;
  /** What it is held against. */
  rest: { decisions: number; rejects: number };
}

const WHERE = {
  action: (value: string) => `on ${value}`,
  reviewer: () => 'by one reviewer',
  hour: (value: string) => `in the hour from ${value}:00`,
  tag: (value: string) => `on requests tagged ${value}`,
};

function candidatesOf({ cells, rejections }: Evidence): Candidate[] {
  const all = total(cells);
  const versusAll = (
    by: Candidate['by'],
    value: string,
    { decisions, rejects }: { decisions: number; rejects: number },
  ) => ({
    ...{ by, value, decisions, rejects },
    rest: { decisions: all.decisions - decisions, rejects: all.rejects - rejects },
  });
  const byKind = new Map([...groupBy(cells, kindOfCard)].map(([kind, alike]) => [kind, total(alike)]));
  const people = [...groupBy(cells, ({ reviewer }) => reviewer)].map(([reviewer, theirs]): Candidate => {
    // Others' rate on this person's own mix of cards. Cards that only they saw are left out.
    const pairs = [...groupBy(theirs, kindOfCard)]
      .map(([kind, own]) => ({ own: total(own), all: byKind.get(kind) ?? all }))
      .filter(({ own, all: alike }) => alike.decisions > own.decisions);
    const decisions = sumOf(pairs, ({ own }) => own.decisions);
    const expected = sumOf(
      pairs,
      ({ own, all: alike }) =>
        (own.decisions * (alike.rejects - own.rejects)) / (alike.decisions - own.decisions),
    );
    const others = sumOf(pairs, ({ own, all: alike }) => alike.decisions - own.decisions);
    const rest = { decisions: others, rejects: Math.round((others * expected) / Math.max(1, decisions)) };
    return {
      by: 'reviewer',
      value: reviewer,
      decisions,
      rejects: sumOf(pairs, ({ own }) => own.rejects),
      rest,
    };
  });
  return [
    ...[...groupBy(cells, ({ action }) => action)].map(([action, subset]) =>
      versusAll('action', action, total(subset)),
    ),
    ...people,
    ...rejections.flatMap((group) => (group.by === 'reason' ? [] : versusAll(group.by, group.value, group))),
  ];
}

/** The strongest cluster of each sort: at least twice the rate elsewhere, allowing for how many were looked at. */
export function reasonCluster(evidence: Evidence): Conclusion[] {
  const candidates = candidatesOf(evidence);
  const z = zFor(candidates.length);
  const clusters = candidates
    .filter(
      ({ rejects, decisions, rest }) =>
        rejects >= FEWEST_REJECTIONS &&
        above(rate(rejects, decisions, z), 2 * (rate(rest.rejects, rest.decisions).high ?? 1)),
    )
    .sort((a, b) => b.rejects - a.rejects);
  const [reason] = evidence.rejections
    .filter(({ by, value }) => by === 'reason' && value)
    .sort((a, b) => b.rejects - a.rejects);

  return [...groupBy(clusters, ({ by }) => by).values()]
    .flatMap((alike) => alike.slice(0, 1))
    .map(({ by, value, rejects, decisions, rest }) => {
      const [rejectRate, elsewhere] = [rate(rejects, decisions), rate(rest.rejects, rest.decisions)];
      return {
        kind: 'reason_cluster',
        level: 'watch',
        ...(by === 'action' || by === 'reviewer' ? { [by]: value } : { subject: `${by} ${value}` }),
        summary: `Rejections cluster ${WHERE[by](value)}: ${outOf(rejectRate)} (${percent(rejectRate.value)}), against ${percent(elsewhere.value)} elsewhere.`,
        evidence: { rejectRate, elsewhere },
        advice:
          by === 'reviewer'
            ? 'Compare notes across the rota. This person may be seeing something that the others miss.'
            : `Fix the agent there rather than leaning on reviewers.${reason ? ` The gate's commonest reason is "${words(reason.value)}".` : ''}`,
        requests: { outcome: 'reject', ...((by === 'hour' || by === 'tag') && { [by]: value }) },
      };
    });
}
