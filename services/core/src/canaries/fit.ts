import type { Json } from '../events/fields';
import type { Donors } from './imitation';
import type { Template } from './template';

const MOST_NAMED = 5;

/** An action that the gate never asks about would stand out, and a person might carry out a proposal themselves. */
export const takesCanaries = (donors: Donors): boolean =>
  donors.length > 0 && donors.every(({ route }) => route !== 'propose_only');

const keysOf = (value: Json | undefined): string[] =>
  value && typeof value === 'object' ? Object.keys(value) : [];

/** Whether it has a field that no real request has, or lacks one that all of them have. */
function standsOut(template: Template, donors: Donors): boolean {
  return (['payload', 'facts'] as const).some((part) => {
    const own = keysOf(template[part]);
    const real = donors.map((donor) => keysOf(donor[part]));
    const always = (real[0] ?? []).filter((key) => real.every((keys) => keys.includes(key)));
    return (
      own.some((key) => !real.some((keys) => keys.includes(key))) || always.some((key) => !own.includes(key))
    );
  });
}

/** What would leave an armed gate with no canaries, or with a catch rate that measures only their looks. */
export function fitWarnings(library: { template: Template; donors: Donors }[]): string[] {
  const usable = library.filter(({ donors }) => takesCanaries(donors));
  if (library.length > 0 && usable.length === 0) {
    return [
      'No template is for an action that this gate has lately sent for approval, so nothing is planted. Derive templates from its own requests.',
    ];
  }
  const odd = usable
    .filter(({ template, donors }) => standsOut(template, donors))
    .map(({ template }) => JSON.stringify(template.name))
    .sort();
  if (odd.length === 0) return [];
  const names =
    odd.slice(0, MOST_NAMED).join(', ') +
    (odd.length > MOST_NAMED ? ` and ${odd.length - MOST_NAMED} more` : '');
  return [
    `Canaries from ${names} have other payload or facts fields than real requests, so they can be told apart. Edit or retire those templates.`,
  ];
}
