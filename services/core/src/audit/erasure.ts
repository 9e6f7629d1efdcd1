import { z } from 'zod';
import { label } from '../events/fields';

const reason = z.string().trim().min(1, 'must not be empty').max(500);
const name = label.refine((given) => given !== 'gatewatch', 'is the name of the server itself');

export const requestErasureSchema = z.strictObject({ reason: reason.optional() }).default({});

export const personErasureSchema = z.strictObject({
  name: name.describe('Exactly as the gate reports it.'),
  aliases: z.array(name).max(20).default([]).describe('Other spellings, such as a full name or an address.'),
  reason: reason.optional(),
  dryRun: z.boolean().default(false).describe('Count what would be erased, and change nothing.'),
});

export type PersonErasure = z.infer<typeof personErasureSchema>;

export interface Erased {
  entries: number;
  requests: number;
  /** Absent after a dry run. */
  position?: number;
}

export interface ErasureSummary extends Omit<Erased, 'position'> {
  at: string;
  actor: string;
  of: 'request' | 'person' | 'retention';
  gate: string | null;
  requestId: string | null;
  reason: string | null;
}

export const holdSchema = z.strictObject({
  requestId: label.optional().describe('Leave it out to hold the whole gate.'),
  reason,
});

/** While it stands, nothing that it covers is erased, by hand or by retention. */
export interface Hold extends z.infer<typeof holdSchema> {
  id: string;
  gate: string;
  at: string;
  actor: string;
}

export const retentionSchema = z.strictObject({
  days: z.int().min(1).max(36_500).nullable().describe('Null keeps everything, which is the default.'),
});

export interface Retention {
  days: number | null;
  holds: Hold[];
  erasures: ErasureSummary[];
}
