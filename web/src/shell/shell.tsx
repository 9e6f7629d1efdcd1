'use client';

import type { Principal } from '@gatewatch/core/access/roles';
import type { GateList } from '@gatewatch/core/metrics/gate-summary';
import type { ReactNode } from 'react';
import { SignIn } from '../access/sign-in-page';
import { useApi } from '../api/use-api';
import { Failure } from '../ui/loaded';
import { OutageNotice } from './outage-notice';
import { SessionContext } from './session';
import { Sidebar } from './sidebar';
import { useAddress } from './use-view';

/** Signed out, any address shows the sign-in form and stays as it is, so a shared link survives signing in. */
export function Shell({ children }: { children: ReactNode }) {
  const session = useApi<{ principal: Principal | null }>('/auth/session');
  const principal = session.data?.principal;
  const gates = useApi<GateList>(principal ? '/v1/gates' : null);
  const { param } = useAddress();

  if (principal === null) return <SignIn onDone={() => location.reload()} />;
  if (!principal || !gates.data) {
    const failed = session.error ? session : gates;
    return (
      <main className="alone">{failed.error && <Failure error={failed.error} retry={failed.mutate} />}</main>
    );
  }
  const timeZone = gates.data.gates.find(({ gate }) => gate === param('gate'))?.timeZone ?? 'UTC';
  return (
    <SessionContext value={{ principal, ...gates.data }}>
      <a className="skip-link" href="#content">
        Skip to the content
      </a>
      <div className="shell">
        <Sidebar />
        <main id="content" className="content stack">
          {gates.error && <OutageNotice error={gates.error} timeZone={timeZone} />}
          {children}
        </main>
      </div>
    </SessionContext>
  );
}
