import { z } from 'zod';
import { label } from '../events/fields';
import { type Principal, ROLES } from './roles';

/** Whom a new key or sign-in link is for. */
export const grantSchema = z
  .strictObject({
    name: label,
    role: z.enum(ROLES),
    gates: z.array(label).min(1, 'must name a gate, or be left out for every gate').nullable().default(null),
  })
  .refine(({ role, gates }) => role !== 'admin' || gates === null, {
    path: ['gates'],
    error: 'cannot limit an admin, who could make a wider key; use the lead role',
  });

export const memberSchema = grantSchema.safeExtend({
  email: z.email('must be an email address').max(254).toLowerCase(),
});

export interface KeySummary extends Principal {
  id: string;
  kind: 'key' | 'member' | 'link' | 'session';
  /** Set for a member, who has no key and signs in through the identity provider. */
  email: string | null;
  createdAt: string;
  revokedAt: string | null;
}
