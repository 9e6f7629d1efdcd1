// A template's structured parts as lines that a person can edit: `name = value`.
import type { Template, Variable } from '@gatewatch/core/canaries/template';
import type { Json } from '@gatewatch/core/events/fields';
import { leavesOf } from '@gatewatch/core/events/json-path';

function parseValue(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/** Quoted only where the bare text would read back as something else. */
const writeValue = (value: Json): string =>
  typeof value === 'string' && parseValue(value) === value && value === value.trim() && !value.includes('\n')
    ? value
    : JSON.stringify(value);

function pairsOf(text: string): [string, string][] {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines.map((line) => {
    const [, name, value] = /^([^=]+)=(.*)$/.exec(line.trim()) ?? [];
    if (name === undefined || value === undefined)
      throw new Error(`"${line.trim()}" needs the form: name = value`);
    return [name.trim(), value.trim()];
  });
}

const linesOf = (pairs: [string, string][]): string => pairs.map((pair) => pair.join(' = ')).join('\n');

export const writeChanges = (changes: Record<string, Json>): string =>
  linesOf(Object.entries(changes).map(([path, value]) => [path, writeValue(value)]));

export const readChanges = (text: string): Record<string, Json> =>
  Object.fromEntries(pairsOf(text).map(([path, value]) => [path, parseValue(value)]));

export const writeFields = (fields: Record<string, Json>): string =>
  Object.keys(fields).length === 0 ? '' : writeChanges(Object.fromEntries(leavesOf(fields)));

/** Dotted names nest, and the name 0 starts a list. */
export function readFields(text: string): Record<string, Json> {
  const fields: Record<string, Json> = {};
  for (const [path, value] of Object.entries(readChanges(text))) {
    const keys = path.split('.');
    if (keys.includes('__proto__')) throw new Error(`"${path}" cannot be the name of a field`);
    let parent = fields;
    for (const [depth, key] of keys.slice(0, -1).entries()) {
      if (!Object.hasOwn(parent, key)) parent[key] = keys[depth + 1] === '0' ? [] : {};
      if (typeof parent[key] !== 'object' || parent[key] === null)
        throw new Error(`"${path}" lies inside a field that already has a value`);
      parent = parent[key] as Record<string, Json>;
    }
    parent[keys.at(-1) as string] = value;
  }
  return fields;
}

function writeVariable(variable: Variable): string {
  if ('min' in variable) return `${variable.type} ${variable.min} to ${variable.max}`;
  if (variable.type === 'scaled') return `scaled ${variable.of} by ${variable.factors.join(' | ')}`;
  if (variable.type === 'choice') return `choice ${variable.values.map(writeValue).join(' | ')}`;
  return variable.type === 'id' ? `id ${variable.pattern}` : variable.type;
}

/** The server checks the result, and names what is wrong with it. */
function readVariable(text: string): object {
  const [, type = '', rest = ''] = /^(\w*)\s*(.*)$/.exec(text) ?? [];
  const options = (list: string) => list.split('|').map((option) => parseValue(option.trim()));
  if (type === 'id') return { type, pattern: rest };
  if (type === 'choice') return { type, values: options(rest) };
  const [left = '', right = ''] = rest.split(/\s+(?:to|by)\s+/);
  if (type === 'scaled') return { type, of: left, factors: options(right) };
  return rest ? { type, min: parseValue(left), max: parseValue(right) } : { type };
}

export const writeVariables = (variables: Template['variables']): string =>
  linesOf(Object.entries(variables).map(([name, variable]) => [name, writeVariable(variable)]));

export const readVariables = (text: string): Record<string, object> =>
  Object.fromEntries(pairsOf(text).map(([name, value]) => [name, readVariable(value)]));
