'use client';

import { Page } from '../shell/page';
import { useSession } from '../shell/session';
import { Link } from '../ui/link';
import { withQuery } from '../api/client';
import { Connect } from './connect';

export function AllGatesPage() {
  const { gates } = useSession();
  return (
    <Page title="All gates">
      {gates.length === 0 ? (
        <Connect />
      ) : (
        gates.map(({ gate }) => (
          <Link key={gate} href={withQuery('/overview/', { gate })}>
            {gate}
          </Link>
        ))
      )}
    </Page>
  );
}
