import { authorityOf } from '../fold/authority';
import { requestOf, timelineOf } from '../fold/timeline';
import { amountIn } from '../records/payloads';
import type { RequestSummary } from '../records/request-list';
import type { Disclosed } from '../records/summary';
import type { Action, Cause, Matching, Sum, UnusedApproval } from './reconciliation';

/** A request that an action might rest on. It covers one action at most. */
export interface Candidate extends UnusedApproval {
  standing: 'approved' | 'unattended' | Cause;
  inPeriod: boolean;
}

function standingOf({ test, route, status, resolvedBy }: RequestSummary): Candidate['standing'] {
  if (test) return 'test';
  if (route === 'propose_only') return 'proposal';
  if (status === 'approved' || status === 'edited') return resolvedBy === 'human' ? 'approved' : 'unattended';
  return status;
}

/** The amount after any edit. A payload may count in other units, such as cents, so an edit scales it. */
function approvedAmount({ entries, request }: Disclosed): number | null {
  const timeline = timelineOf(entries);
  if (!timeline.decided.some(({ event }) => event.outcome === 'edit')) return request.amount ?? null;
  const requested = requestOf(timeline)?.event;
  const before = amountIn(requested?.payload, requested);
  const after = amountIn(authorityOf(timeline).payload, requested);
  if (after === undefined) return null;
  return before && request.amount !== undefined
    ? Number(((after * request.amount) / before).toPrecision(15))
    : after;
}

export function candidateOf(request: Disclosed, summary: RequestSummary, inPeriod: boolean): Candidate {
  const { requestId, refs, action, at, currency } = summary;
  return {
    requestId,
    refs,
    action,
    at,
    currency,
    amount: approvedAmount(request),
    standing: standingOf(summary),
    inPeriod,
  };
}

/** A ledger may book a refund as negative, and "$" names no one currency. What either side lacks is not compared. */
function sumsAgree(a: Sum, b: Sum): boolean {
  const codes = [a.currency, b.currency].filter((currency) => currency && /^[A-Z]{3}$/.test(currency));
  if (new Set(codes).size > 1) return false;
  return a.amount === null || b.amount === null || Math.abs(Math.abs(a.amount) - Math.abs(b.amount)) < 1e-9;
}

const allows = ({ standing }: Candidate): boolean => standing === 'approved' || standing === 'unattended';

/** Pairs each action with one request that allowed it. Candidates come newest first. */
export function match(actions: Action[], candidates: Candidate[]): Matching {
  const byId = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    for (const id of new Set([candidate.requestId, ...candidate.refs].map((ref) => ref.toLowerCase()))) {
      if (!byId.get(id)?.push(candidate)) byId.set(id, [candidate]);
    }
  }
  const used = new Set<Candidate>();
  const result: Matching = {
    actions: actions.length,
    approved: 0,
    unattended: 0,
    withoutApproval: [],
    withoutAction: [],
  };
  const named = (action: Action) => byId.get(action.id.toLowerCase()) ?? [];
  const free = (candidate: Candidate) => allows(candidate) && !used.has(candidate);

  // Every exact pair is made first, so that a wrong row cannot take the approval of a right one.
  const unpaired = actions.filter((action) => {
    const pair = named(action).find((candidate) => free(candidate) && sumsAgree(action, candidate));
    if (!pair) return true;
    used.add(pair);
    result[pair.standing as 'approved' | 'unattended']++;
    return false;
  });
  for (const action of unpaired) {
    const differing = named(action).find(free);
    const nearest =
      differing ?? named(action).find((candidate) => sumsAgree(action, candidate)) ?? named(action)[0];
    const cause = !nearest
      ? 'unknown'
      : differing
        ? 'other_amount'
        : allows(nearest)
          ? 'repeated'
          : nearest.standing;
    if (differing) used.add(differing);
    const request = nearest
      ? { requestId: nearest.requestId, amount: nearest.amount, currency: nearest.currency }
      : null;
    result.withoutApproval.push({ ...action, cause: cause as Cause, request });
  }
  result.withoutAction = candidates
    .filter((candidate) => candidate.standing === 'approved' && candidate.inPeriod && !used.has(candidate))
    .map(({ standing, inPeriod, ...approval }) => approval);
  return result;
}
