'use client';

import { MyRecordPage } from '../reviewers/reviewer-page';
import { StalenessNotice } from '../shell/freshness';
import { Page } from '../shell/page';
import { useMay, useSession } from '../shell/session';
import { Connect } from './connect';
import { GateCards } from './gate-cards';

export function AllGatesPage() {
  const { gates } = useSession();
  if (!useMay('read')) return <MyRecordPage />;
  return (
    <Page title="All gates" about={gates.length > 0 && 'The last 28 days, in each gate’s own time zone'}>
      <StalenessNotice timeZone={gates[0]?.timeZone ?? 'UTC'} />
      {gates.length === 0 ? <Connect /> : <GateCards gates={gates} />}
    </Page>
  );
}
