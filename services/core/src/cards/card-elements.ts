import type { Card } from '../events/schema';

/** The roles that checks know, each with the other names that it goes by. */
const ROLE_NAMES = {
  headline: ['title', 'heading'],
  warning: ['warnings', 'alert'],
  payload: ['arguments', 'args'],
  reach: ['reach_and_undo', 'reach_undo'],
  undo: ['reversibility', 'reversible', 'reach_and_undo', 'reach_undo'],
  diff: ['comparison', 'precedent'],
  trigger: ['triggers'],
  unverified: [],
  silence: ['on_silence', 'default_on_silence', 'expiry', 'timeout', 'on_timeout'],
  rationale: ['reason', 'agent_reason'],
  link: ['trace', 'trace_link'],
} as const satisfies Record<string, readonly string[]>;

export type ElementRole = keyof typeof ROLE_NAMES;
export type CardElement = NonNullable<Card['elements']>[number];

/** The roles that a reviewer takes as evidence. */
export const FACT_ROLES: ElementRole[] = ['warning', 'payload', 'reach', 'undo', 'diff', 'trigger'];

const plainName = (role: string): string => role.toLowerCase().replace(/[^a-z]/g, '');

export const hasRole = (element: CardElement, ...roles: ElementRole[]): boolean =>
  roles.some((role) => [role, ...ROLE_NAMES[role]].map(plainName).includes(plainName(element.role)));

/** Who wrote an element. A rationale is the model's unless it says otherwise. */
export const sourceOf = (element: CardElement): CardElement['source'] =>
  element.source ?? (hasRole(element, 'rationale') ? 'model' : undefined);
