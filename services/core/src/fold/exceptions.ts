import type { Settings } from '../settings/gate-settings';
import type { Test } from './test-result';
import { isPersonsVerdict, letsThrough, type Timeline } from './timeline';

export const EXCEPTION_KINDS = ['approved_by_timeout', 'conflicting_decisions'] as const;

export type ExceptionKind = (typeof EXCEPTION_KINDS)[number];

/** The ways in which a request departed from its control. */
export function exceptionsOf(
  timeline: Timeline,
  _test: Test | undefined,
  _settings: Settings,
): ExceptionKind[] {
  const { decided, expired } = timeline;
  const verdicts = decided.filter(isPersonsVerdict);
  const found: Record<ExceptionKind, boolean> = {
    approved_by_timeout:
      expired.some(({ event }) => event.then === 'approved') ||
      decided.some((decision) => decision.event.by === 'timeout' && letsThrough(decision)),
    conflicting_decisions: new Set(verdicts.map(({ event }) => event.outcome)).size > 1,
  };
  return EXCEPTION_KINDS.filter((kind) => found[kind]);
}
