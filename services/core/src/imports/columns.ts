import type { Json } from '../events/fields';
import { bare, type Field, FIELD_NAMES, FIELDS, matchOf } from './fields';
import type { ImportOptions } from './options';

/** Where each field is read from, for rows with these columns. */
export interface Plan {
  sources: Map<Field, number>;
  /** Fields that two columns name equally well. */
  rivals: Map<Field, string[]>;
}

export function indexOfColumn(columns: string[], name: string): number {
  const exact = columns.indexOf(name);
  return exact !== -1 || !bare(name) ? exact : columns.findIndex((column) => bare(column) === bare(name));
}

/** A mapping comes first, then a fixed value, then the header that fits best. */
export function planColumns(columns: string[], { map, set }: ImportOptions): Plan {
  const plan: Plan = { sources: new Map(), rivals: new Map() };
  for (const [field, name] of Object.entries(map) as [Field, string][]) {
    const index = name === '' ? -1 : indexOfColumn(columns, name);
    if (index !== -1) plan.sources.set(field, index);
  }
  const mapped = new Set(plan.sources.values());
  const matches = columns.map((column, index) => ({ index, column, match: matchOf(column) }));
  for (const field of FIELD_NAMES) {
    if (field in map || field in set) continue;
    const fitting = matches.filter(({ index, match }) => match?.field === field && !mapped.has(index));
    const bestRank = Math.min(...fitting.map(({ match }) => match?.rank ?? 0));
    const best = fitting.filter(({ match }) => match?.rank === bestRank);
    if (best[0]) plan.sources.set(field, best[0].index);
    if (best.length > 1)
      plan.rivals.set(
        field,
        best.map(({ column }) => column),
      );
  }
  return plan;
}

/** The field that a header stands for, by mapping or by its words. */
export function fieldOfHeader(header: string, { map }: ImportOptions): Field | undefined {
  const mapped = Object.entries(map).find(([, name]) => name && indexOfColumn([header], name) === 0);
  return (mapped?.[0] as Field | undefined) ?? matchOf(header)?.field;
}

/** How many fields a row would name, were it the header. */
export function headerScore(cells: (Json | undefined)[], options: ImportOptions): number {
  const headers = cells.filter((cell): cell is string => typeof cell === 'string' && cell.length < 200);
  return new Set(headers.flatMap((header) => fieldOfHeader(header, options) ?? [])).size;
}

export function holdsJson(header: string, options: ImportOptions): boolean {
  const field = fieldOfHeader(header, options);
  return field !== undefined && ['json', 'list'].includes(FIELDS[field].kind);
}
