import type { REASON_CODES } from '@gatewatch/core/events/schema';

/** Each reason for a rejection, in a reviewer's words. */
export const REASONS: Record<(typeof REASON_CODES)[number], string> = {
  wrong_target: 'Wrong recipient or target',
  wrong_value: 'Wrong amount or value',
  should_not_propose: 'Should not be done at all',
  needs_context: 'Not enough to go on',
  other: 'Something else',
};
