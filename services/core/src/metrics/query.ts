import { z } from 'zod';
import { calendarDate, label } from '../events/fields';

export const DEFAULT_WINDOW_DAYS = 28;

/** The filters that every read shares. */
export const filtersSchema = z.strictObject({
  gate: label.optional(),
  from: calendarDate
    .optional()
    .describe("First date, in the gate's time zone. By default, 28 days up to `to`."),
  to: calendarDate.optional().describe('Last date, included. By default, today.'),
  action: label.optional(),
  reviewer: label.optional(),
  cardVersion: label.optional(),
  trigger: label.optional(),
  minPosition: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe('Wait until the rollup has reached this position.'),
});

export type Filters = z.infer<typeof filtersSchema>;

export const DIMENSIONS = [
  'gate',
  'action',
  'reviewer',
  'cardVersion',
  'trigger',
  'reason',
  'agentVersion',
  'family',
  'template',
  'hour',
  'day',
  'week',
] as const;

export type Dimension = (typeof DIMENSIONS)[number];

/** A query parameter that holds a list: comma-separated, repeated, or both. */
export const commaList = <Item extends z.ZodType<unknown, string>>(item: Item) =>
  z
    .union([z.string(), z.array(z.string())])
    .transform((lists) => [...new Set([lists].flat().flatMap((list) => list.split(',').filter(Boolean)))])
    .pipe(z.array(item) as z.ZodType<z.output<Item>[], string[]>);

export const metricsQuerySchema = filtersSchema.extend({
  by: commaList(z.enum(DIMENSIONS))
    .optional()
    .describe(`Comma-separated: ${DIMENSIONS.join(', ')}.`),
  elapsed: z
    .stringbool()
    .default(true)
    .describe('`false` leaves out `elapsedSeconds`, which nearly halves the time of a large read.'),
});

export type MetricsQuery = z.infer<typeof metricsQuerySchema>;
