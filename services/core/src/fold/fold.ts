import type { Entry } from '../events/operations';
import type { EventOf } from '../events/schema';
import type { Settings, SettingsOf } from '../settings/gate-settings';
import { localTime, SECOND } from '../time/calendar';
import { secondReviewCounts, undoCounts } from './aftermath';
import { exceptionsOf } from './exceptions';
import type { Counts, Folded, RequestFacts, ReviewFacts } from './facts';
import { editedFields, unverifiedLines } from './feedback';
import { workloadCounts, budgetSeconds, cardSeen, elapsedSeconds, readSeconds, wordsOn } from './reading';
import { hasExpired, isUnattended, resolutionOf } from './resolution';
import { type Test, testOf, testResult } from './test-result';
import {
  isPersonsVerdict,
  letsThrough,
  type PersonsVerdict,
  requestOf,
  type Timed,
  type Timeline,
  timelineOf,
} from './timeline';

const OUTCOME_MEASURE = { approve: 'approvals', edit: 'edits', reject: 'rejects' } as const;

interface Participant {
  reviewer?: string;
  verdict?: PersonsVerdict;
}

/** Everything about a request that each of its rows is computed from. */
interface Context {
  timeline: Timeline;
  requested: Timed<'requested'> | undefined;
  test: Test | undefined;
  settings: Settings;
  gated: boolean;
  answered: boolean;
}

/**
 * Everyone who was shown the request or answered it. Those who let it through come first, then the
 * others who decided, so the lead row is a row on which an undo can be counted.
 */
function participantsOf(timeline: Timeline, test: Test | undefined): [Participant, ...Participant[]] {
  const people = new Map<string, Participant>();
  for (const { event } of [...timeline.shown, ...timeline.trace_opened, ...timeline.decided]) {
    if (event.reviewer !== undefined) people.set(event.reviewer, { reviewer: event.reviewer });
  }
  // A person's last word counts on a real request. On a test it is their first: they may since have been told the answer.
  const verdicts = timeline.decided.filter(isPersonsVerdict);
  for (const verdict of test ? verdicts.reverse() : verdicts) {
    people.set(verdict.event.reviewer, { reviewer: verdict.event.reviewer, verdict });
  }
  const rank = ({ verdict }: Participant) => (!verdict ? 2 : letsThrough(verdict) ? 0 : 1);
  const [lead = {}, ...others] = [...people.values()].sort((a, b) => rank(a) - rank(b));
  return [lead, ...others];
}

function requestCounts({ timeline, test, gated }: Context): Counts {
  if (test) return {};
  if (!gated) return { requests: 1, unattended: 1 };
  const counts: Counts = { requests: 1, gated: 1 };
  if (hasExpired(timeline)) counts.expired = 1;
  if (timeline.trace_opened.length > 0) counts.traceOpened = 1;
  return counts;
}

const unlessNegative = (seconds: number | undefined) =>
  seconds !== undefined && seconds >= 0 ? seconds : undefined;

function addVerdict(review: ReviewFacts, verdict: PersonsVerdict, context: Context): void {
  const { timeline, requested, test, settings, gated } = context;
  const { outcome, reason } = verdict.event;
  review.outcome = outcome;
  review.reason = reason?.code;
  review.hasReason = Boolean(reason?.code ?? reason?.text);
  if (verdict.exact) {
    review.decidedAt = verdict.time;
    review.decidedHour = localTime(verdict.time, settings.timeZone).hour;
  }
  if (!gated) return;

  const read = readSeconds(timeline, verdict);
  const elapsed = test ? undefined : elapsedSeconds(requested, verdict);
  review.readSeconds = unlessNegative(read);
  review.elapsedSeconds = unlessNegative(elapsed);
  const { counts } = review;
  if (read !== review.readSeconds || elapsed !== review.elapsedSeconds) counts.negativeTimes = 1;
  if (test) return;

  counts.decisions = 1;
  counts[OUTCOME_MEASURE[outcome]] = 1;
  if (outcome === 'reject' && !review.hasReason) counts.rejectsWithoutReason = 1;
  if (outcome === 'edit')
    review.editedFields = editedFields(requested?.event.payload, verdict.event.editedPayload);
  if (letsThrough(verdict))
    Object.assign(counts, undoCounts(timeline, verdict), secondReviewCounts(timeline));
  const longestPossibleRead = review.readSeconds ?? review.elapsedSeconds;
  if (outcome === 'approve' && longestPossibleRead !== undefined) {
    counts.timedApprovals = 1;
    if (longestPossibleRead < budgetSeconds(review.cardWords, settings) * settings.tooFastShare)
      counts.tooFast = 1;
  }
}

function reviewOf({ reviewer, verdict }: Participant, context: Context, isLead = false): ReviewFacts {
  const { timeline, test, settings, answered } = context;
  const card = cardSeen(timeline, reviewer, verdict?.time);
  const cardWords = wordsOn(card);
  const review: ReviewFacts = {
    reviewer,
    cardVersion: card?.version,
    cardWords,
    budgetSeconds: budgetSeconds(cardWords, settings),
    counts: requestCounts(context),
  };
  if (verdict) addVerdict(review, verdict, context);
  if (!test) review.unverified = unverifiedLines(card, context.requested?.event.facts);
  if (!context.gated) Object.assign(review.counts, secondReviewCounts(timeline));
  else if (verdict || (isLead && !test)) Object.assign(review.counts, workloadCounts(review));
  if (test && (verdict || (isLead && !answered))) {
    const { state, defectShown, counts } = testResult(test, timeline, verdict, card);
    review.testState = state;
    review.defectShown = defectShown;
    Object.assign(review.counts, counts);
  }
  return review;
}

/** Tags are a list, or an object whose entries read as `key:value`. */
const tagList = (tags: string[] | Record<string, string>): string[] =>
  Array.isArray(tags) ? tags : Object.entries(tags).map((pair) => pair.join(':'));

/** When a request counts as made: the time it was requested, or failing that its earliest entry. */
export function anchorOf(
  entries: readonly Entry[],
  requested: Timed | undefined,
): { at: number; exact: boolean } {
  if (requested && requested.event.timing !== 'unknown')
    return { at: requested.time, exact: requested.exact };
  let anchor = { at: Infinity, exact: false };
  for (const entry of entries) {
    const at = Date.parse(entry.body.at);
    const exact = entry.source === 'gatewatch' || !entry.body.timing;
    if (at < anchor.at || (at === anchor.at && exact)) anchor = { at, exact };
  }
  return anchor;
}

/**
 * Turns what the log holds about one request into its facts. The result does not depend on the order
 * in which the gate's events arrived, nor on repeats. Every definition of a number is decided here.
 */
export function foldRequest(entries: readonly Entry[], settingsOf: SettingsOf): Folded {
  const timeline = timelineOf(entries);
  const requested = requestOf(timeline);
  const described = requested?.event;
  const test = testOf(timeline);
  const action =
    described?.action ?? test?.action ?? timeline.executed.find(({ event }) => event.action)?.event.action;
  const settings = settingsOf(action);
  const route = described?.route ?? 'gate';
  const { at, exact } = anchorOf(entries, requested);
  const local = localTime(at, settings.timeZone);
  const [lead, ...others] = participantsOf(timeline, test);
  const undone = timeline.undone[0];
  const context = {
    timeline,
    requested,
    test,
    settings,
    gated: !isUnattended(route),
    answered: !!lead.verdict,
  };
  const reviews: Folded['reviews'] = [
    reviewOf(lead, context, true),
    ...others.map((other) => reviewOf(other, context)),
  ];
  const isOpenCanary = test?.planted && reviews[0].testState === 'pending';

  const request: RequestFacts = {
    at,
    day: local.date,
    hour: exact ? local.hour : undefined,
    action,
    route,
    ...resolutionOf(timeline, route),
    agentVersion: described?.agent?.version,
    triggers: described?.triggers && [...new Set(described.triggers)].sort(),
    tags: described?.tags && [...new Set(tagList(described.tags))],
    amount: described?.amount,
    currency: described?.currency?.toUpperCase(),
    reversible: described?.reversible,
    executions: timeline.executed.length,
    undoSeconds: undone && Math.max(0, undone.time - (lead.verdict?.time ?? at)) / SECOND,
    testKind: test?.kind,
    template: isOpenCanary ? undefined : test?.template,
    family: isOpenCanary ? undefined : test?.family,
    planted: test?.planted,
    followUp: test?.followUp,
    exceptions: exceptionsOf(timeline, test, settings),
  };
  return { request, reviews };
}

/** A tally as facts: unattended actions that have no request of their own. */
export function foldTally(tally: EventOf<'tallied'>, settingsOf: SettingsOf): Folded {
  const at = Date.parse(tally.at);
  const { date, hour } = localTime(at, settingsOf().timeZone);
  return {
    request: {
      at,
      day: date,
      hour: tally.timing ? undefined : hour,
      action: tally.action,
      route: 'auto',
      status: 'unattended',
      executions: 0,
      exceptions: [],
    },
    reviews: [{ counts: { unattended: tally.count } }],
  };
}
