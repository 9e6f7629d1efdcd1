// The parts of an OpenAPI document that the reference draws.

export interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Content {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation {
  summary: string;
  description?: string;
  tags: string[];
  parameters: { name: string; in: string; required?: boolean; description?: string; schema?: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
  'x-roles': string[];
}

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export type Route = Operation & { method: string; path: string };

export interface FieldRow {
  name: string;
  type: string;
  required: boolean;
  description?: string;
}

export const routesOf = ({ paths }: Document): Route[] =>
  Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );

export const resolve = (schema: Schema, { components }: Document): Schema =>
  components.schemas[schema.$ref?.split('/').at(-1) ?? ''] ?? schema;

export function typeText(schema: Schema): string {
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return [...new Set(choices.map(typeText))].join(' or ');
  if (schema.enum) return schema.enum.join(', ');
  if (schema.type === 'array') return `list of ${typeText(schema.items ?? {})}`;
  return schema.format ?? schema.type ?? 'any JSON';
}

/** An object's fields, with nested ones under dotted names. */
export function fieldsOf({ properties = {}, required = [] }: Schema, prefix = ''): FieldRow[] {
  return Object.entries(properties).flatMap(([name, field]) => [
    {
      name: prefix + name,
      type: typeText(field),
      required: required.includes(name),
      description: field.description,
    },
    ...fieldsOf(field, `${prefix}${name}.`),
    ...fieldsOf(field.items ?? {}, `${prefix}${name}[].`),
  ]);
}

/** The objects that a schema allows: one, or one for each kind of a union. */
export function shapesOf(schema: Schema, document: Document): Schema[] {
  const resolved = resolve(schema, document);
  if (resolved.properties) return [resolved];
  return (resolved.oneOf ?? resolved.anyOf ?? []).flatMap((choice) => shapesOf(choice, document));
}
