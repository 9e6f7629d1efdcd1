import { count } from '@gatewatch/core/wording/figures';
import type { CSSProperties, ReactNode } from 'react';
import { Link } from './link';
import { Empty } from './loaded';

export interface Bar {
  label: string;
  size: number;
  /** Written at the right. The size, by default. */
  figure?: ReactNode;
  href?: string;
}

interface RankedBarsProps {
  bars: Bar[];
  empty: ReactNode;
  most?: number;
  /** Keeps the given order. */
  inOrder?: boolean;
}

/** A short breakdown, largest first. */
export function RankedBars({ bars, empty, most = 7, inOrder }: RankedBarsProps) {
  const bySize = bars.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size);
  const [[largest], ranked] = [bySize, inOrder ? bars : bySize];
  if (!largest) return <Empty>{empty}</Empty>;
  return (
    <ul className="bars">
      {ranked.slice(0, most).map(({ label, size, figure = count(size), href }, index) => {
        const style = { '--share': `${(100 * size) / largest.size}%` } as CSSProperties;
        const content = (
          <>
            <span title={label}>{label}</span>
            <span className="figure">{figure}</span>
          </>
        );
        return (
          <li key={index}>
            {href ? (
              <Link className="bar" style={style} href={href}>
                {content}
              </Link>
            ) : (
              <span className="bar" style={style}>
                {content}
              </span>
            )}
          </li>
        );
      })}
      {ranked.length > most && <li className="muted small">and {count(ranked.length - most)} more</li>}
    </ul>
  );
}
