import type { ReactNode } from 'react';
import { GatePage } from '../shell/gate-page';

const TABS = {
  '/audit/': 'Exceptions',
  '/audit/log/': 'Log',
  '/audit/pack/': 'Evidence pack',
  '/audit/reconciliation/': 'Reconciliation',
  '/audit/erasure/': 'Erasure and holds',
};

export function AuditPage({ dated, children }: { dated?: boolean; children: ReactNode }) {
  return (
    <GatePage title="Audit" tabs={TABS} dated={dated}>
      {children}
    </GatePage>
  );
}
