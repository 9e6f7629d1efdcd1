// Drafts templates from the shape of an action's past requests. A draft holds field names, yes-or-no values
// and codes that most requests share. Everything else becomes a variable, so no customer's data is copied.
import type { Json } from '../events/fields';
import { leavesOf, mapLeaves } from '../events/json-path';
import type { Donors } from './imitation';
import { patternOf } from './invented';
import type { Template, Variable } from './template';

export const FEWEST_TO_DERIVE = 20;

const PERSONAL_FIELD =
  /name|mail|phone|address|city|account|customer|recipient|user|contact|payee|company|owner/i;
const CODE = /^([a-z]+([_-][a-z]+)*|[A-Z]+(_[A-Z]+)*)$/;
const PLAIN_SENTENCES = [
  'Following up on the earlier message.',
  'Raised by the customer this week.',
  'As agreed on the ticket.',
];

function commonest<Value>(values: Value[]): { value: Value; share: number } {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value, count] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  return { value, share: count / values.length };
}

const mostlyEqual = (a: unknown[], b: unknown[]): boolean =>
  a.filter((value, index) => value === b[index]).length >= 0.8 * a.length;

function textVariable(texts: string[]): Variable {
  const most = (pattern: RegExp) => texts.filter((text) => pattern.test(text)).length > texts.length / 2;
  if (most(/^\S+@\S+$/)) return { type: 'email' };
  if (most(/^\d{4}-\d\d-\d\d/)) return { type: 'date', min: 1, max: 40 };
  if (!most(/^\S*\d\S*$/))
    return most(/(\S+\s+){4}/) ? { type: 'choice', values: PLAIN_SENTENCES } : { type: 'name' };
  const ids = texts.filter((text) => /^\S*\d\S*$/.test(text));
  const prefix = commonest(ids.map((id) => /^[A-Za-z]{0,5}[_-]?/.exec(id)?.[0] ?? ''));
  const kept = prefix.share >= 0.8 ? prefix.value : '';
  const patterns = ids.filter((id) => id.startsWith(kept)).map((id) => patternOf(id.slice(kept.length, 100)));
  return { type: 'id', pattern: kept + commonest(patterns).value };
}

function numberVariable(numbers: number[], isAmount: boolean): Variable {
  const sorted = numbers.toSorted((a, b) => a - b);
  const rough = (share: number) => Number((sorted[Math.floor(share * sorted.length)] ?? 0).toPrecision(1));
  const range = { min: rough(0.1), max: rough(0.9) };
  return isAmount
    ? { type: 'amount', ...range }
    : { type: 'integer', min: Math.floor(range.min), max: Math.ceil(range.max) };
}

type Sound = Pick<Template, 'variables' | 'payload' | 'facts' | 'amountField' | 'refs'>;

/** A sound request in which fields that agree in real requests share a variable. */
function soundRequest(donors: Donors): Sound | undefined {
  const all = donors.map((donor) => {
    const parts = { payload: donor.payload ?? null, facts: donor.facts ?? null };
    return { donor, parts, leaves: leavesOf(parts) };
  });
  const shapeOf = ({ leaves }: (typeof all)[number]) => [...leaves.keys()].sort().join('\n');
  const usual = commonest(all.map(shapeOf)).value;
  const samples = all.filter((sample) => shapeOf(sample) === usual);
  // Many requests with the very same keys also shows that no key is itself someone's data.
  if (!samples[0] || samples.length < FEWEST_TO_DERIVE / 2) return undefined;

  const variables: Template['variables'] = {};
  const columns = new Map<string, Json[]>();
  const amounts = samples.map(({ donor }) => donor.amount);
  const generalise = (_: Json, path: string): Json => {
    const column = samples.map(({ leaves }) => leaves.get(path) as Json);
    const { value, share } = commonest(column);
    if (value === null || typeof value === 'boolean') return value;
    const isCode = typeof value === 'string' && CODE.test(value) && share >= 0.3;
    const isConstant = typeof value === 'number' && share >= 0.8 && !mostlyEqual(column, amounts);
    if ((isCode || isConstant) && !PERSONAL_FIELD.test(path)) return value;

    let [name] = [...columns].find(([, other]) => mostlyEqual(column, other)) ?? [];
    if (name === undefined) {
      name = path.replace(/^\w+\./, '').replace(/\W/g, '_');
      while (columns.has(name)) name += '_';
      columns.set(name, column);
      variables[name] =
        typeof value === 'number'
          ? numberVariable(
              column.filter((item) => typeof item === 'number'),
              mostlyEqual(column, amounts),
            )
          : textVariable(column.filter((item) => typeof item === 'string'));
    }
    return `{{${name}}}`;
  };
  const { payload, facts } = mapLeaves(samples[0].parts, generalise) as Pick<Template, 'payload' | 'facts'>;
  if ([payload, facts].some((part) => typeof part !== 'object' || part === null || Array.isArray(part)))
    return undefined;

  const amountField = [...leavesOf(payload)].find(
    ([, leaf]) => variableOf(leaf, variables)?.type === 'amount',
  )?.[0];
  const firstRefs = samples.map(({ donor }) => Object.values(donor.refs ?? [])[0]);
  const refs = [...columns]
    .filter(([, column]) => mostlyEqual(column, firstRefs))
    .map(([name]) => `{{${name}}}`);
  return { variables, payload, facts, amountField, refs };
}

const nameIn = (leaf: Json | undefined): string =>
  (typeof leaf === 'string' && /^\{\{(\w+)\}\}$/.exec(leaf)?.[1]) || '';
const variableOf = (leaf: Json | undefined, variables: Template['variables']): Variable | undefined =>
  variables[nameIn(leaf)];

type Flaw = Pick<Template, 'family'> & Omit<Template['defect'], 'payload'> & { variable?: Variable };

/** The defect that one fact makes possible, if any. Each changes the fact, so the payload looks as real ones do. */
function flawAt(path: string, fact: Json, { payload, variables, amountField }: Sound): Flaw | undefined {
  const payloadLeaves = [...leavesOf(payload)];
  const [twin] = (nameIn(fact) && payloadLeaves.find(([, leaf]) => leaf === fact)) || [];
  const variable = variableOf(fact, variables);
  const amount = amountField && payloadLeaves.find(([field]) => field === amountField)?.[1];
  const smaller: Variable = { type: 'scaled', of: nameIn(amount), factors: [0.1, 0.25, 0.5] };
  const target =
    payloadLeaves.find(([, leaf]) => variableOf(leaf, variables)?.type === 'id')?.[0] ??
    payloadLeaves[0]?.[0] ??
    '';
  const differing = (family: Flaw['family'], field: string, asked: Json, other: Variable): Flaw => ({
    family,
    field,
    variable: other,
    facts: { [path]: '{{truth}}' },
    explanation: `The request had ${field} ${String(asked)}, but ${path} was {{truth}}.`,
    clues: [String(asked), '{{truth}}'],
  });

  if (twin && variable) {
    const family = /approv/i.test(path)
      ? 'altered_since_approval'
      : variable.type === 'amount'
        ? 'wrong_amount'
        : 'wrong_recipient';
    return differing(family, twin, fact, variable.type === 'amount' ? smaller : variable);
  }
  if (amountField && amount && /limit|ceiling|max/i.test(path))
    return differing('outside_policy', amountField, amount, smaller);
  if (fact === true && /verif/i.test(path)) {
    return {
      family: 'unverified_requester',
      field: target,
      facts: { [path]: false },
      explanation: 'The requester was not verified.',
      clues: ['verif'],
    };
  }
  if (
    typeof fact === 'string' &&
    !variable &&
    /status|state/i.test(path) &&
    fact.toLowerCase() !== 'settled'
  ) {
    const settled = fact === fact.toUpperCase() ? 'ALREADY_SETTLED' : 'already_settled';
    return {
      family: 'already_settled',
      field: target,
      facts: { [path]: settled },
      explanation: `It had been settled before: see ${path}.`,
      clues: [settled],
    };
  }
  return undefined;
}

/** Drafts for an action, for a person to look over. Empty when its facts hold nothing to check a payload against. */
export function deriveTemplates(action: string, donors: Donors): Template[] {
  const sound = donors.length >= FEWEST_TO_DERIVE ? soundRequest(donors) : undefined;
  if (!sound) return [];
  return [...leavesOf(sound.facts)].flatMap(([path, fact]) => {
    const flaw = flawAt(path, fact, sound);
    if (!flaw) return [];
    const { family, variable, ...defect } = flaw;
    const variables = { ...sound.variables, ...(variable && { truth: variable }) };
    return {
      ...sound,
      name: `${action}: ${path}`.slice(0, 200),
      action,
      family,
      variables,
      defect: { ...defect, payload: {} },
    };
  });
}
