import { type ReactNode, useEffect } from 'react';

interface PageProps {
  title: string;
  /** A line under the title. */
  about?: ReactNode;
  /** Controls beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, about, actions, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Gatewatch`;
  }, [title]);
  return (
    <>
      <div className="row apart">
        <div style={{ minWidth: 0 }}>
          <h1>{title}</h1>
          {about && <div className="muted small">{about}</div>}
        </div>
        {actions && <div className="row no-print page-actions">{actions}</div>}
      </div>
      {children}
    </>
  );
}
