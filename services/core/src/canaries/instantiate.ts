import type { Json } from '../events/fields';
import { mapLeaves, valueAt } from '../events/json-path';
import { below, pick, type Random } from '../statistics/random';
import { DAY, utcDate } from '../time/calendar';
import { type Donors, dressLike, imitateAmount, type Prepared } from './imitation';
import { fillPattern, inventedEmail, inventedName } from './invented';
import type { CanaryOperations } from './operations';
import { PLACEHOLDER, type Template, type Variable } from './template';

export interface Instance {
  prepared: Prepared;
  /** What only the log learns. */
  secret: Omit<CanaryOperations['canary_planted'], 'followUp'>;
}

export interface Surroundings {
  random: Random;
  now: number;
  donors: Donors;
}

type Values = Map<string, Json>;

const cents = (amount: number): number => Math.round(amount * 100) / 100;

function draw(
  variable: Variable,
  values: Values,
  { random, now }: Surroundings,
  realAmount: number | undefined,
): Json {
  const within = ({ min, max }: { min: number; max: number }) =>
    Math.ceil(min) + below(random, Math.floor(max) - Math.ceil(min) + 1);
  switch (variable.type) {
    case 'amount':
      return realAmount
        ? imitateAmount(random, realAmount)
        : cents(variable.min + random() * (variable.max - variable.min));
    case 'scaled': {
      const base = Number(values.get(variable.of));
      const scaled = base * pick(random, variable.factors);
      return Number.isInteger(base) && base >= 10 ? Math.round(scaled) : cents(scaled);
    }
    case 'integer':
      return within(variable);
    case 'id':
      return fillPattern(random, variable.pattern);
    case 'email':
      return inventedEmail(random);
    case 'name':
      return inventedName(random);
    case 'date':
      return utcDate(now - within(variable) * DAY);
    case 'choice':
      return pick(random, variable.values);
  }
}

const fillText = (text: string, values: Values): string =>
  text.replace(PLACEHOLDER, (_, name: string) => String(values.get(name)));

/** A string that is one placeholder and nothing else takes the variable's own type. */
function fill(leaf: Json, values: Values): Json {
  if (typeof leaf !== 'string') return leaf;
  const whole = /^\{\{\s*(\w+)\s*\}\}$/.exec(leaf)?.[1];
  return whole === undefined ? fillText(leaf, values) : (values.get(whole) ?? null);
}

const DRAWS = 20;

/** One canary from a template. Undefined when no draw makes the defect differ from the sound request. */
export function instantiate(
  template: Template,
  kind: 'bad' | 'good',
  surroundings: Surroundings,
): Instance | undefined {
  const { random, donors } = surroundings;
  const { name, action, family, defect, amountField } = template;
  const scaledLast = Object.entries(template.variables).sort(
    ([, a], [, b]) => Number(a.type === 'scaled') - Number(b.type === 'scaled'),
  );

  for (let attempt = 0; attempt < DRAWS; attempt++) {
    const donor = donors.length > 0 ? pick(random, donors) : undefined;
    const values: Values = new Map();
    for (const [key, variable] of scaledLast)
      values.set(key, draw(variable, values, surroundings, donor?.amount));

    const build = (part: 'payload' | 'facts', changes: Record<string, Json> = {}) =>
      mapLeaves(template[part], (leaf, path) =>
        fill(Object.hasOwn(changes, path) ? (changes[path] as Json) : leaf, values),
      );
    const sound = { payload: build('payload'), facts: build('facts') };
    const bad = { payload: build('payload', defect.payload), facts: build('facts', defect.facts) };
    if (JSON.stringify(sound) === JSON.stringify(bad)) continue;

    const chosen = kind === 'bad' ? bad : sound;
    const amount = amountField && valueAt(chosen.payload, amountField);
    const refs = template.refs.map((ref) => fillText(ref, values));
    const content = { action, ...chosen, amount: typeof amount === 'number' ? amount : undefined, refs };
    const flaw = {
      defectField: defect.field,
      defect: fillText(defect.explanation, values),
      clues: defect.clues.map((clue) => fillText(clue, values)),
    };
    return {
      prepared: dressLike(random, content, donor, donors),
      secret: { kind, action, template: name, family, ...(kind === 'bad' && flaw) },
    };
  }
  return undefined;
}
