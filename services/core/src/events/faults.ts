import type { z } from 'zod';
import { plural } from '../wording/figures';

/** One thing wrong with some input: where it is, and what would mend it. */
export interface Fault {
  index?: number;
  field: string;
  message: string;
}

function boundMessage(side: string, bound: number | bigint, origin: string): string {
  if (origin !== 'array' && origin !== 'string') return `must be ${side} ${bound}`;
  return `must have ${side} ${plural(Number(bound), origin === 'array' ? 'item' : 'character')}`;
}

/** Zod's issues as sentences that follow a field's name. Pass to `safeParse` or `z.config`. */
export const plainMessages: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected === 'int' ? 'integer' : issue.expected}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'invalid_union':
      return Array.isArray(issue.options) ? `must be one of: ${issue.options.join(', ')}` : undefined;
    case 'too_small':
      return boundMessage(issue.inclusive === false ? 'over' : 'at least', issue.minimum, issue.origin);
    case 'too_big':
      return boundMessage(issue.inclusive === false ? 'under' : 'at most', issue.maximum, issue.origin);
    default:
      return undefined;
  }
};

export function faultsOf(issues: readonly z.core.$ZodIssue[]): Fault[] {
  return issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({
          field: [...issue.path, key].join('.'),
          message: 'is not a known field; check its spelling or remove it',
        }))
      : { field: issue.path.join('.'), message: issue.message },
  );
}

export const describeFault = ({ index, field, message }: Fault): string =>
  [index === undefined ? '' : `item ${index}:`, field, message].filter(Boolean).join(' ');
