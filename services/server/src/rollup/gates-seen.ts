import { noteSignals, type Signal } from '@gatewatch/core/fold/coverage';
import { SIMULATED_TAG } from '@gatewatch/core/metrics/gate-summary';
import type { FoldedHistory } from './fact-rows';

interface GateSeen {
  name: string;
  firstAt: number;
  lastAt: number;
  lastReceivedAt: number;
  signals: Set<Signal>;
  simulated: boolean;
}

/** What these requests show about their gates, in the shape that record-gates.sql takes. */
export function gatesSeen(requests: FoldedHistory[]): object[] {
  const gates = new Map<string, GateSeen>();
  for (const { gate: name, request, reviews, entries } of requests) {
    let gate = gates.get(name);
    if (!gate) {
      gate = { name, firstAt: Infinity, lastAt: 0, lastReceivedAt: 0, signals: new Set(), simulated: false };
      gates.set(name, gate);
    }
    gate.firstAt = Math.min(gate.firstAt, request.at);
    gate.lastAt = Math.max(gate.lastAt, request.at);
    gate.simulated ||= request.tags?.includes(SIMULATED_TAG) ?? false;
    if (request.testKind) gate.signals.add('test');
    if (reviews[0].unverified?.length) gate.signals.add('unverified');
    for (const entry of entries) {
      if (entry.source === 'gatewatch') continue;
      gate.lastReceivedAt = Math.max(gate.lastReceivedAt, entry.receivedAt);
      if (entry.source === 'api') gate.signals.add('live');
      noteSignals(gate.signals, entry.body);
    }
  }
  return [...gates.values()].map(({ signals, ...gate }) => ({ ...gate, reports: [...signals].sort() }));
}
