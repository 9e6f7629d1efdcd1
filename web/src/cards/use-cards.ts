import type { CardExample, CardHistory, CardVersion } from '@gatewatch/core/cards/versions';
import { sumOf } from '@gatewatch/core/statistics/grouping';
import { gatePath } from '../api/client';
import { type Loading, useApi } from '../api/use-api';
import { useView } from '../shell/use-view';

export const CARD_TABS = { '/cards/': 'Versions', '/cards/compare/': 'Compare' };

export const useCardHistory = (): Loading<CardHistory> => useApi(gatePath(useView().gate.gate, 'cards'));

export const useExample = ({ action, version }: CardVersion): Loading<CardExample> =>
  useApi(gatePath(useView().gate.gate, 'cards', 'example'), { action, version });

export const actionsOf = (versions: CardVersion[]): string[] => [
  ...new Set(versions.map(({ action }) => action)),
];

export const asOptions = (names: string[]) => names.map((name) => [name, name] as const);

/** The action that the address names, or else the busiest, with its versions, oldest first. */
export function useAction(all: CardVersion[]) {
  const wanted = useView().param('action');
  const actions = actionsOf(all);
  const decisionsOn = (name: string) =>
    sumOf(all, (version) => (version.action === name ? (version.metrics?.decisions ?? 0) : 0));
  const action =
    actions.find((name) => name === wanted) ?? actions.toSorted((a, b) => decisionsOn(b) - decisionsOn(a))[0];
  return { action, actions, versions: all.filter((version) => version.action === action) };
}
