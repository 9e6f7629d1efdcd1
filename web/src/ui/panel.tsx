import type { ReactNode } from 'react';

interface PanelProps {
  title?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, about, actions, children }: PanelProps) {
  return (
    <section className="panel">
      {title && (
        <header className="row apart">
          <div style={{ flex: '1 1 220px' }}>
            <h2>{title}</h2>
            {about && <p className="muted small">{about}</p>}
          </div>
          {actions && <div className="row no-print">{actions}</div>}
        </header>
      )}
      <div className="stack">{children}</div>
    </section>
  );
}
