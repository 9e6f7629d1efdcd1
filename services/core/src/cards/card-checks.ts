import type { Card } from '../events/schema';
import { plural } from '../wording/figures';
import { type CardElement, type ElementRole, FACT_ROLES, hasRole, sourceOf } from './card-elements';
import { cardText, countWords } from './card-text';

/** Advice, never a finding. `unknown` is what the gate did not declare. */
export type CheckStatus = 'met' | 'advice' | 'unknown' | 'not_applicable';

export interface CardCheck {
  id: string;
  label: string;
  status: CheckStatus;
  detail: string;
}

type Result = [status: CheckStatus, detail: string];

interface Check<Input> {
  id: string;
  label: string;
  run(input: Input): Result;
}

const MOST_LINES = 12;
const CHARACTERS_A_LINE = 100;
const MOST_MODEL_CHARACTERS = 200;
const MOST_WORDS_BESIDE_LINK = 6;
const LINK = /https?:\/\/\S+/g;

const present = (role: ElementRole, label: string, why: string): Check<CardElement[]> => ({
  id: role,
  label,
  run: (elements) =>
    elements.some((element) => hasRole(element, role))
      ? ['met', '']
      : ['advice', `No element has the role "${role}". ${why}`],
});

/** `holds` gives undefined where the element does not say. One known fault outweighs any number of unknowns. */
function each(
  elements: CardElement[],
  holds: (element: CardElement) => boolean | undefined,
  advice: string,
  needs: string,
): Result {
  const answers = elements.map(holds);
  if (answers.includes(false)) return ['advice', advice];
  if (answers.includes(undefined)) return ['unknown', `Declare ${needs} to check this.`];
  return [elements.length > 0 ? 'met' : 'not_applicable', ''];
}

/** A check of the text from one source. An element without a source might be such text. */
function ofSource(source: 'model' | 'outsider', run: (own: CardElement[], all: CardElement[]) => Result) {
  return (elements: CardElement[]): Result => {
    const result = run(
      elements.filter((element) => sourceOf(element) === source),
      elements,
    );
    const unsure = result[0] !== 'advice' && elements.some((element) => !sourceOf(element));
    return unsure ? ['unknown', 'Declare the source of every element to check this.'] : result;
  };
}

const ELEMENT_CHECKS: Check<CardElement[]>[] = [
  present('payload', 'Shows what will run', 'Without it, people approve a description.'),
  present('reach', 'Says how far it reaches', 'People must guess the harm from the name of the action.'),
  present('undo', 'Says whether it can be undone', 'A final step looks like any other.'),
  present(
    'diff',
    'Sets the request beside something',
    'Without a rule, a present state or a precedent, an odd request looks routine.',
  ),
  present('trigger', 'Says why a person is asked', 'The rule that fired tells people where to look.'),
  present('unverified', 'Says what was not verified', 'An unchecked claim reads as a checked one.'),
  present(
    'silence',
    'Says what happens if nobody answers',
    'People who fear a stuck run approve when in doubt.',
  ),
  {
    id: 'warning_first',
    label: 'The warning comes first',
    run(elements) {
      const firstOther = elements.findIndex((element) => !hasRole(element, 'warning', 'headline'));
      const lastWarning = elements.findLastIndex((element) => hasRole(element, 'warning'));
      if (lastWarning === -1) return ['not_applicable', ''];
      return firstOther === -1 || lastWarning < firstOther
        ? ['met', '']
        : ['advice', 'Move it up, under the headline: the first two lines get most of the attention.'];
    },
  },
  {
    id: 'facts_from_systems',
    label: 'Facts come from your own systems',
    run: (elements) =>
      each(
        elements.filter((element) => hasRole(element, ...FACT_ROLES)),
        ({ source }) => source && source === 'system',
        'A model or an outsider wrote something that reads as evidence. Read it back from a system that neither can write to.',
        'the source of each fact',
      ),
  },
  {
    id: 'model_labelled',
    label: 'Model-written text is labelled',
    run: ofSource('model', (own) =>
      each(own, ({ labelled }) => labelled, "Mark it as the agent's claim.", '"labelled"'),
    ),
  },
  {
    id: 'model_short',
    label: 'Model-written text is short',
    run: ofSource('model', (own) => {
      const length = own.reduce((sum, { text = '' }) => sum + text.length, 0);
      const advice = `It runs to ${plural(length, 'character')}. Keep it within ${MOST_MODEL_CHARACTERS}.`;
      return each(
        own,
        ({ text }) => length <= MOST_MODEL_CHARACTERS && (text === undefined ? undefined : true),
        advice,
        'its text',
      );
    }),
  },
  {
    id: 'model_after_facts',
    label: 'Model-written text follows the facts',
    run: ofSource('model', (own, all) => {
      const lastFact = all.findLastIndex(
        (element) => element.source !== 'model' && hasRole(element, ...FACT_ROLES),
      );
      if (!own[0]) return ['not_applicable', ''];
      return all.indexOf(own[0]) > lastFact
        ? ['met', '']
        : ['advice', 'Move it down: what is read first frames the rest.'];
    }),
  },
  {
    id: 'outsider_labelled',
    label: "Outsiders' words are labelled",
    run: ofSource('outsider', (own) =>
      each(own, ({ labelled }) => labelled, 'Mark it as a quotation, and say whose.', '"labelled"'),
    ),
  },
];

/** Whether a JSON object or list makes up most of the text. */
function isMostlyJson(text: string): boolean {
  return ['{}', '[]'].some(([open = '', close = '']) => {
    const inner = text.slice(text.indexOf(open), text.lastIndexOf(close) + 1);
    try {
      return inner.length > text.length * 0.6 && typeof JSON.parse(inner) === 'object';
    } catch {
      return false;
    }
  });
}

const TEXT_CHECKS: Check<{ lines: string[]; card: Card }>[] = [
  {
    id: 'not_raw_json',
    label: 'Is not raw JSON',
    run: ({ lines }) =>
      isMostlyJson(lines.join('\n')) ? ['advice', 'Write the fields out in words and units.'] : ['met', ''],
  },
  {
    id: 'not_only_link',
    label: 'Is more than a link',
    run: ({ lines, card }) => {
      const text = lines.join('\n');
      const hasLink = /https?:\/\/|href=/i.test(card.content ?? text);
      return hasLink && countWords(text.replace(LINK, '')) <= MOST_WORDS_BESIDE_LINK
        ? ['advice', 'Few people open a link for every request. Put the facts on the card.']
        : ['met', ''];
    },
  },
  {
    id: 'length',
    label: 'Is not far past eight lines',
    run: ({ lines }) => {
      const wrapped = lines.reduce((sum, line) => sum + Math.ceil(line.length / CHARACTERS_A_LINE), 0);
      return wrapped > MOST_LINES
        ? ['advice', `It has ${plural(wrapped, 'line')}. Drop those that never change an answer.`]
        : ['met', `It has ${plural(wrapped, 'line')}.`];
    },
  },
];

/** The lines of a card that are not blank, or null when the card does not tell its words. */
export const cardLines = (card: Card): string[] | null =>
  cardText(card)
    ?.split('\n')
    .map((line) => line.trim())
    .filter(Boolean) ?? null;

const runAll = <Input>(checks: Check<Input>[], input: Input | null, whyUnknown: string): CardCheck[] =>
  checks.map(({ id, label, run }) => {
    const [status, detail]: Result = input === null ? ['unknown', whyUnknown] : run(input);
    return { id, label, status, detail };
  });

export function checkCard(card: Card): CardCheck[] {
  const lines = cardLines(card);
  return [
    ...runAll(
      ELEMENT_CHECKS,
      card.elements?.length ? card.elements : null,
      'Send card.elements to check this.',
    ),
    ...runAll(TEXT_CHECKS, lines && { lines, card }, 'Send card.content as text to check this.'),
  ];
}
