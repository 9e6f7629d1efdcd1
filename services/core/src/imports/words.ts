import { bare } from './fields';
import { type OutcomeChoice, outcomeKey } from './options';

const meanings = <Meaning>(...groups: [Meaning, string][]) =>
  new Map(
    groups.flatMap(([meaning, words]) => words.split(' ').map((word) => [bare(word), meaning] as const)),
  );

const OUTCOME_WORDS = meanings<OutcomeChoice>(
  ['approve', 'approve approved approval accept accepted allow allowed confirm confirmed granted ok yes'],
  [
    'edit',
    'edit edited modify modified amend amended adjusted approve_at approved_at approved_with_changes approved_with_edits',
  ],
  [
    'reject',
    'reject rejected rejection decline declined deny denied refuse refused disapproved not_approved no',
  ],
  ['ask', 'ask asked needs_info more_info'],
  ['cancel', 'cancel cancelled canceled withdrawn'],
);

const FLAG_WORDS = meanings([true, 'true t yes y'], [false, 'false f no n']);

/** What a word for an outcome means: as the user said, or as it commonly does. */
export function outcomeOf(word: string, given: Map<string, OutcomeChoice>): OutcomeChoice | undefined {
  const key = OUTCOME_WORDS.has(word) ? word : outcomeKey(word);
  return given.get(key) ?? OUTCOME_WORDS.get(key);
}

export function flagOf(word: string): boolean | undefined {
  return /^[01](\.0+)?$/.test(word) ? Number(word) === 1 : FLAG_WORDS.get(bare(word));
}
