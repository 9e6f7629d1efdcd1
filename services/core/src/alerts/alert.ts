import { z } from 'zod';
import { type Json, label } from '../events/fields';

export const ALERT_TYPES = [
  'finding.opened',
  'finding.worsened',
  'canary.executed',
  'digest.weekly',
  'log.checkpoint',
] as const;

export type AlertType = (typeof ALERT_TYPES)[number] | 'test';

/** What a destination is told. It never names a reviewer: the link does, to those who may see. */
export interface AlertBody {
  type: AlertType;
  timestamp: string;
  data: { gate: string | null; text: string; link: string; [detail: string]: Json };
}

export const destinationSchema = z.strictObject({
  name: label,
  format: z.enum(['webhook', 'slack']),
  url: z
    .url({ protocol: /^https?$/, abort: true, error: 'must be an http:// or https:// URL' })
    .max(2000)
    .refine(
      (url) => !new URL(url).username && !new URL(url).password,
      'must not hold a user name or password',
    ),
  types: z
    .array(z.enum(ALERT_TYPES))
    .min(1, 'must name at least one')
    .default(['finding.opened', 'finding.worsened', 'canary.executed', 'digest.weekly']),
  gates: z.array(label).min(1).nullable().default(null),
});

export type NewDestination = z.infer<typeof destinationSchema>;

/** The path of a Slack URL is its secret, so only the host is ever shown again. */
export type DestinationSummary = Omit<NewDestination, 'url'> & { id: string; host: string };

export interface DeliverySummary {
  id: string;
  destination: string;
  type: AlertType;
  gate: string | null;
  text: string;
  status: 'pending' | 'delivered' | 'failed';
  attempts: number;
  createdAt: string;
  nextAttemptAt: string | null;
  lastError: string | null;
}

/** Slack's incoming-webhook format. Words go in as plain text, so nothing in them can mention or link. */
export function slackMessage({ data: { gate, text, link } }: AlertBody): object {
  const escaped = (words: string) =>
    words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const message = escaped(`${gate === null ? '' : `${gate}: `}${text}`.slice(0, 2400)).slice(0, 3000);
  return {
    text: message,
    mrkdwn: false,
    blocks: [
      { type: 'section', text: { type: 'plain_text', text: message, emoji: false } },
      { type: 'section', text: { type: 'mrkdwn', text: `<${escaped(link)}|Open in Gatewatch>` } },
    ],
  };
}
