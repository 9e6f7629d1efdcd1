// Bodies and answers that Nest cannot see, as their routes read or write bytes.
import { decisionSchema } from '@gatewatch/core/events/decision';
import { LIMITS } from '@gatewatch/core/events/limits';
import { eventSchema } from '@gatewatch/core/events/schema';
import { FORMATS } from '@gatewatch/core/exports/query';
import { z } from 'zod';

/** What a caller may send. Patterns are left out: many use Unicode classes that other languages' tools refuse. */
export const jsonSchemaOf = (schema: unknown) =>
  z.toJSONSchema(schema as z.ZodType, {
    target: 'openapi-3.0',
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      delete jsonSchema.pattern;
      if (jsonSchema.allOf?.every((part) => 'pattern' in part)) delete jsonSchema.allOf;
    },
  }) as object;

const receiptSchema = z.object({
  accepted: z.int().describe('Events that were new.'),
  duplicates: z.int().describe('Events that had been stored before.'),
  position: z
    .int()
    .describe('Pass it to a read as `minPosition` to be sure that the read includes this call.'),
});

const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  detail: z.string().describe('The cause, and what would mend it.'),
  errors: z.array(z.object({ index: z.int().optional(), field: z.string(), message: z.string() })),
});

export const COMPONENTS = {
  Event: jsonSchemaOf(eventSchema),
  Decision: jsonSchemaOf(decisionSchema),
  Receipt: jsonSchemaOf(receiptSchema),
  Problem: jsonSchemaOf(problemSchema),
};

const ref = (name: keyof typeof COMPONENTS) => ({ $ref: `#/components/schemas/${name}` });
const BYTES = { schema: { type: 'string', format: 'binary' } };

export const PROBLEM = {
  description: 'A refusal or a failure.',
  content: { 'application/problem+json': { schema: ref('Problem') } },
};

const ingesting = (item: 'Event' | 'Decision') => ({
  requestBody: {
    required: true,
    content: {
      'application/json': {
        schema: { oneOf: [ref(item), { type: 'array', items: ref(item), maxItems: LIMITS.itemsPerCall }] },
      },
      'application/x-ndjson': { schema: ref(item) },
    },
  },
  responses: {
    200: { description: 'Committed.', content: { 'application/json': { schema: ref('Receipt') } } },
  },
});

const exporting = {
  responses: {
    200: {
      description: 'The file, streamed.',
      content: Object.fromEntries(Object.values(FORMATS).map(({ mediaType }) => [mediaType, BYTES])),
    },
  },
};

export const SHAPES: Record<string, { requestBody?: object; responses?: object }> = {
  'POST /v1/events': ingesting('Event'),
  'POST /v1/decisions': ingesting('Decision'),
  'POST /v1/imports': {
    requestBody: { required: true, content: { 'application/octet-stream': BYTES } },
    responses: { 200: { description: 'A report on the file, with `stored` once it has been stored.' } },
  },
  'GET /v1/exports/requests': exporting,
  'GET /v1/exports/metrics': exporting,
  'GET /v1/exports/evals': exporting,
};
