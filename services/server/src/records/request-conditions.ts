import type { RequestFilters, Subset } from '@gatewatch/core/records/request-list';
import { packIds, packWords, type TermKey, unpack } from '@gatewatch/core/records/terms';
import type { Scope } from '../analytics/scope';
import { Problem } from '../http/problem';
import type { Parameters } from '../stores/clickhouse';
import { exceptionsIn } from './exception-counts';

/** An undecided canary is found wherever a real request would be, and nowhere else. */
const DISGUISED = "(planted AND testState = 'pending' AND executions = 0)";
const KNOWN_TEST = `testState != '' AND NOT ${DISGUISED}`;

const SUBSETS: Record<Subset, string> = {
  decided: 'decisions = 1',
  gated: `(gated = 1 OR ${DISGUISED})`,
  too_fast: 'tooFast = 1',
  undone: "(undone = 1 OR (route IN ('auto', 'sample') AND undoSeconds IS NOT NULL))",
  expired: 'expired = 1',
  trace_opened: 'traceOpened = 1',
  no_reason: 'rejects = 1 AND NOT hasReason',
  tests: KNOWN_TEST,
  caught: 'caught = 1',
  missed: 'missed = 1',
  control_rejected: 'controlsRejected = 1',
};

const STATUS_OF: Record<string, string> = { cancel: 'cancelled' };
const VERDICT_MEASURES: Record<string, string> = { approve: 'approvals', edit: 'edits', reject: 'rejects' };
const ABOUT_TESTS: (Subset | undefined)[] = ['tests', 'caught', 'missed', 'control_rejected'];

const COMPARISONS = {
  requestId: 'requestId = {requestId:String}',
  reason: 'reason = {reason:String}',
  tag: 'has(tags, {tag:String})',
  hour: 'hour = {hour:UInt8}',
  family: `family = {family:String} AND ${KNOWN_TEST}`,
  template: `template = {template:String} AND ${KNOWN_TEST}`,
  agentVersion: 'agentVersion = {agentVersion:String}',
  minAmount: 'amount >= {minAmount:Float64}',
  maxAmount: 'amount <= {maxAmount:Float64}',
  currency: 'currency = upperUTF8({currency:String})',
} as const;

/** A verdict means a decision, as it does in the rates, unless the filters ask about tests. */
function outcomeCondition(outcome: string, { only, family, template, ref, q }: RequestFilters): string {
  const measure = VERDICT_MEASURES[outcome];
  if (!measure) return `status = '${STATUS_OF[outcome] ?? outcome}'`;
  const anyRequest = ABOUT_TESTS.includes(only) || [family, template, ref, q].some(Boolean);
  return anyRequest ? `outcome = '${outcome}'` : `${measure} = 1`;
}

/** The whole sort key of `facts`, so that only the matching rows are read. */
const indexed = (condition: string) =>
  `(gate, utcDay, requestId) IN (
    SELECT gate, toDate(at), requestId FROM request_index WHERE gate IN {gates:Array(String)} AND ${condition})`;

/** The scope, narrowed by the filters that only the request list has. Its `where` then holds for `facts` alone. */
export function narrowed(scope: Scope, filters: RequestFilters, key: TermKey): Scope {
  const conditions = [scope.where, "requestId != ''"];
  const parameters: Parameters = { ...scope.parameters };
  for (const name of Object.keys(COMPARISONS) as (keyof typeof COMPARISONS)[]) {
    if (filters[name] === undefined) continue;
    conditions.push(COMPARISONS[name]);
    parameters[name] = filters[name];
  }
  if (filters.only) conditions.push(SUBSETS[filters.only]);
  if (filters.outcome) conditions.push(outcomeCondition(filters.outcome, filters));
  if (filters.exception) {
    const { expression, parameters: bound } = exceptionsIn(scope);
    const { exception } = filters;
    conditions.push(exception === 'any' ? `notEmpty(${expression})` : `has(${expression}, '${exception}')`);
    Object.assign(parameters, bound);
  }
  if (filters.ref) {
    conditions.push(indexed('position(ids, {ref:String}) > 0'));
    parameters.ref = packIds([filters.ref], key);
  }
  if (filters.q?.trim()) {
    const words = unpack(packWords(filters.q, key));
    if (words.length === 0) throw Problem.ofField('q', 'must hold a word or a number');
    conditions.push(indexed(words.map((_, n) => `position(words, {word${n}:String}) > 0`).join(' AND ')));
    words.forEach((word, n) => (parameters[`word${n}`] = word));
  }
  return { ...scope, where: conditions.join(' AND '), parameters };
}
