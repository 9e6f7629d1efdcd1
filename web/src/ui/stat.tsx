import type { ReactNode } from 'react';
import { Link } from './link';

interface StatProps {
  label: ReactNode;
  value: ReactNode;
  note?: ReactNode;
  href?: string;
}

/** One headline figure. Put several in a `<div className="stats">`. */
export function Stat({ label, value, note, href }: StatProps) {
  return (
    <div>
      <div className="stat-label">{label}</div>
      <div className="stat-value">
        {href ? (
          <Link className="plain" href={href}>
            {value}
          </Link>
        ) : (
          value
        )}
      </div>
      {note && <div className="stat-note">{note}</div>}
    </div>
  );
}
