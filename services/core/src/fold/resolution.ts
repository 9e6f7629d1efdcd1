import type { Decider, Route } from '../events/schema';
import type { Status } from './facts';
import type { Timeline } from './timeline';

const STATUS_OF = { approve: 'approved', edit: 'edited', reject: 'rejected', cancel: 'cancelled' } as const;

export const isUnattended = (route: Route): boolean => route === 'auto' || route === 'sample';

/** Whether the deadline passed, however the gate logged it. */
export const hasExpired = ({ expired, decided }: Timeline): boolean =>
  expired.length > 0 || decided.some(({ event }) => event.by === 'timeout');

/** How a request stands now, and who or what had the last word. */
export function resolutionOf(timeline: Timeline, route: Route): { status: Status; resolvedBy?: Decider } {
  const last = timeline.decided.findLast(({ event }) => event.outcome !== 'ask' && event.by !== 'timeout');
  if (last && last.event.outcome !== 'ask') {
    return { status: STATUS_OF[last.event.outcome], resolvedBy: last.event.by ?? 'human' };
  }
  if (hasExpired(timeline)) return { status: 'expired', resolvedBy: 'timeout' };
  return { status: isUnattended(route) ? 'unattended' : 'pending' };
}
