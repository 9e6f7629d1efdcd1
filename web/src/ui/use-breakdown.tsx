import type { ReactNode } from 'react';
import { useAddress } from '../shell/use-view';

/** Which of `labels` a panel is broken down by, kept in the URL, and the control that changes it. The first is the default. */
export function useBreakdown<Name extends string>(labels: Record<Name, string>): [Name, ReactNode] {
  const { param, go } = useAddress();
  const names = Object.keys(labels) as [Name, ...Name[]];
  const by = names.find((name) => name === param('by')) ?? names[0];
  const chooser = (
    <select aria-label="Break down by" value={by} onChange={({ target }) => go({ by: target.value })}>
      {names.map((name) => (
        <option key={name} value={name}>
          By {labels[name].toLowerCase()}
        </option>
      ))}
    </select>
  );
  return [by, chooser];
}
