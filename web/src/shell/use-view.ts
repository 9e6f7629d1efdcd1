import { calendarDate } from '@gatewatch/core/events/fields';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { usePathname, useSearchParams } from 'next/navigation';
import { type Query, withQuery } from '../api/client';
import { useSession } from './session';
import { defaultWindow, type Window } from './window';

export const NARROWING = ['action', 'reviewer', 'cardVersion', 'trigger'] as const;

export interface Address {
  param(name: string): string | undefined;
  /** This page's address with some parameters changed. Undefined removes one. */
  here(changes: Query): string;
  /** Goes there, so that Back returns. */
  go(changes: Query): void;
}

export function useAddress(): Address {
  const [path, search] = [usePathname(), useSearchParams()];
  const here = (changes: Query) => withQuery(path, { ...Object.fromEntries(search), ...changes });
  return {
    param: (name) => search.get(name) ?? undefined,
    here,
    go: (changes) => history.pushState(null, '', here(changes)),
  };
}

export interface View extends Address, Window {
  gate: GateSummary;
  /** The gate, the dates and any narrowing, ready to pass to the API. */
  filters: Window & { gate: string } & Partial<Record<(typeof NARROWING)[number], string>>;
  /** Another page under the same filters. */
  link(path: string, changes?: Query): string;
}

/** The gate that the address names, or the first. */
export function useGate(): GateSummary | undefined {
  const { gates } = useSession();
  const name = useSearchParams().get('gate');
  return name === null ? gates[0] : gates.find(({ gate }) => gate === name);
}

/** What a gate's page is looking at. All of it lives in the URL. Use inside a GatePage. */
export function useView(): View {
  const address = useAddress();
  const gate = useGate() as GateSummary;
  const chosen = {
    from: calendarDate.safeParse(address.param('from')).data,
    to: calendarDate.safeParse(address.param('to')).data,
  };
  const fallback = defaultWindow(chosen.to ? { today: chosen.to, lastDay: chosen.to } : gate);
  const window = { from: chosen.from ?? fallback.from, to: fallback.to };
  const narrowing = Object.fromEntries(NARROWING.map((name) => [name, address.param(name)]));
  return {
    ...address,
    ...window,
    gate,
    filters: { gate: gate.gate, ...window, ...narrowing },
    link: (path, changes) => withQuery(path, { gate: gate.gate, ...chosen, ...narrowing, ...changes }),
  };
}
