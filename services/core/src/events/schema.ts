import { z } from 'zod';
import { instant, json, label, labels, pathLabel } from './fields';

export const ROUTES = ['gate', 'auto', 'sample', 'propose_only'] as const;
export const OUTCOMES = ['approve', 'edit', 'reject', 'ask', 'cancel'] as const;
export const DECIDERS = ['human', 'rule', 'grant', 'model', 'timeout'] as const;
export const REASON_CODES = [
  'wrong_target',
  'wrong_value',
  'should_not_propose',
  'needs_context',
  'other',
] as const;
export const ELEMENT_SOURCES = ['system', 'model', 'outsider'] as const;

export type Route = (typeof ROUTES)[number];
export type Outcome = (typeof OUTCOMES)[number];
export type Decider = (typeof DECIDERS)[number];

const cardElement = z.looseObject({
  role: label,
  source: z.enum(ELEMENT_SOURCES).optional(),
  text: z.string().optional(),
  labelled: z.boolean().optional(),
});

export const cardSchema = z.strictObject({
  version: label,
  content: z.string().optional(),
  mediaType: label.optional(),
  encoding: z.enum(['utf8', 'utf-8', 'base64']).optional(),
  elements: z.array(cardElement).optional(),
});

export const requestFields = {
  action: label,
  payload: json.optional(),
  facts: json.optional(),
  amount: z.number().optional(),
  currency: label.optional(),
  refs: z
    .union([labels, z.record(label, label)], 'must be a list of strings, or an object of strings')
    .optional(),
  triggers: labels.optional(),
  route: z.enum(ROUTES).optional(),
  reversible: z.boolean().optional(),
  requester: label.optional(),
  agent: z.strictObject({ name: label.optional(), version: label.optional() }).optional(),
  expiresAt: instant.optional(),
  quorum: z.int().min(1).optional(),
  eligible: labels.optional(),
  supersedes: label.optional(),
  tags: z
    .union([labels, z.record(label, label)], 'must be a list of strings, or an object of strings')
    .optional(),
  test: z
    .strictObject({
      kind: z.enum(['bad', 'good']),
      template: label.optional(),
      family: label.optional(),
      defectField: label.optional(),
    })
    .optional(),
};

export const decisionFields = {
  outcome: z.enum(OUTCOMES),
  by: z.enum(DECIDERS).optional(),
  reviewer: label.optional(),
  reason: z.strictObject({ code: label.optional(), text: z.string().optional() }).optional(),
  editedPayload: json.optional(),
  readMs: z.number().optional(),
  batchId: label.optional(),
  scope: z.enum(['once', 'standing']).optional(),
};

export const isByHuman = (decision: { by?: Decider }): boolean => (decision.by ?? 'human') === 'human';

export const namesItsReviewer = z.refine<{ by?: Decider; reviewer?: string }>(
  (decision) => !isByHuman(decision) || decision.reviewer !== undefined,
  { path: ['reviewer'], error: 'is required when a person decided; otherwise set "by"' },
);

const envelope = {
  id: label,
  gate: pathLabel,
  at: instant,
  /** Set when `at` only places the event. No duration or hour is ever computed from such a time. */
  timing: z.enum(['date_only', 'unknown']).optional(),
};

const ofRequest = <Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.strictObject({ type: z.literal(type), ...envelope, requestId: pathLabel, ...fields });

const shown = ofRequest('shown', { reviewer: label.optional(), card: cardSchema, surface: label.optional() });

export const eventSchema = z.discriminatedUnion('type', [
  ofRequest('requested', requestFields),
  shown,
  ofRequest('trace_opened', { reviewer: label }),
  ofRequest('decided', decisionFields).check(namesItsReviewer),
  ofRequest('expired', { then: z.enum(['cancelled', 'escalated', 'approved']).optional() }),
  ofRequest('executed', { action: label.optional(), payload: json.optional() }),
  ofRequest('undone', {
    reason: z
      .union([z.string(), decisionFields.reason.unwrap()], 'must be text, or { code, text }')
      .optional(),
    actor: label.optional(),
  }),
  z.strictObject({ type: z.literal('tallied'), ...envelope, action: label, count: z.int().min(0).max(1e12) }),
]);

export type Card = z.infer<typeof cardSchema> & {
  /** Left by an erasure: how many words the content had. */
  erasedWords?: number;
  /** Left by an erasure: whether the content showed a test's defect. */
  erasedShowedDefect?: boolean;
};

/** An event as a gate sends it. */
export type SentEvent = z.infer<typeof eventSchema>;

/** An event as stored. A whole decision may give the time of showing without the card. */
export type GateEvent =
  Exclude<SentEvent, { type: 'shown' }> | (Omit<z.infer<typeof shown>, 'card'> & { card?: Card });

export type EventType = GateEvent['type'];
export type EventOf<Type extends EventType> = Extract<GateEvent, { type: Type }>;
