import { z } from 'zod';
import { label } from '../events/fields';
import { type Card, cardSchema } from '../events/schema';
import type { MetricsRow } from '../metrics/metrics-row';
import { filtersSchema } from '../metrics/query';
import type { CardCheck } from './card-checks';

export const cardsQuerySchema = filtersSchema.pick({ action: true, minPosition: true });

export const exampleQuerySchema = cardsQuerySchema.extend({ action: label, version: label });

export const registrationSchema = z.strictObject({ action: label, card: cardSchema });

export type CardsQuery = z.infer<typeof cardsQuerySchema>;
export type ExampleQuery = z.infer<typeof exampleQuerySchema>;
export type Registration = z.infer<typeof registrationSchema>;

/** One version of one action's card, over the gate's whole history. */
export interface CardVersion {
  action: string;
  version: string;
  /** Null for a version that is registered and not yet shown. */
  firstDay: string | null;
  lastDay: string | null;
  medianWords: number | null;
  /** Of this version alone, so a new one starts with no evidence. Null until it is shown. */
  metrics: MetricsRow | null;
}

export interface CardHistory {
  position: number;
  /** By action, then oldest first. */
  versions: CardVersion[];
  /** The mean words on an action's cards in each week, named by its Monday. */
  lengths: { action: string; week: string; meanWords: number }[];
}

export interface CardExample {
  action: string;
  version: string;
  /** The real request that it was shown for. Null for a registered sample, or when there is no example. */
  requestId: string | null;
  card: Card | null;
  /** The lines that a reviewer could read, or null when the card does not tell. */
  lines: string[] | null;
  checks: CardCheck[];
}
