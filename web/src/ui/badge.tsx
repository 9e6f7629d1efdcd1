import type { ReactNode } from 'react';

export type Tone = 'problem' | 'watch' | 'healthy' | 'neutral';

const SIGNS: Record<Tone, string> = { problem: '▲ ', watch: '◆ ', healthy: '✓ ', neutral: '' };

/** A short status. Each tone has a sign as well as a colour. */
export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={`badge ${tone}`}>
      <span aria-hidden>{SIGNS[tone]}</span>
      {children}
    </span>
  );
}
