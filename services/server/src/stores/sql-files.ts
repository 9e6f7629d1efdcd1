import { readdirSync, readFileSync } from 'node:fs';
import { installed } from '../install-paths';

const withoutComments = (text: string): string => text.replace(/^\s*--.*\n/gm, '').trim();

const queries = new Map<string, string>();

/**
 * The text of sql/queries/NAME.sql with each {{slot}} filled. A slot takes SQL that this program
 * wrote; a user's value only ever travels as a bound parameter.
 */
export function sql(name: string, slots: Record<string, string> = {}): string {
  let text = queries.get(name);
  if (text === undefined) {
    text = withoutComments(readFileSync(installed('sql/queries', `${name}.sql`), 'utf8'));
    queries.set(name, text);
  }
  return text.replace(/\{\{(\w+)\}\}/g, (_, slot: string) => {
    const filling = slots[slot];
    if (filling === undefined) throw new Error(`${name}.sql needs {{${slot}}}`);
    return filling;
  });
}

export interface Migration {
  name: string;
  text: string;
}

/** A migration is a numbered folder. Its files run in the order of their names. */
export function migrationsOf(store: 'postgres' | 'clickhouse'): Migration[] {
  const namesIn = (...folder: string[]) => readdirSync(installed('sql', store, ...folder)).sort();
  return namesIn().map((name) => ({
    name,
    text: namesIn(name)
      .map((file) => withoutComments(readFileSync(installed('sql', store, name, file), 'utf8')))
      .join('\n'),
  }));
}
