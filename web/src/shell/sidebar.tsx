import { may } from '@gatewatch/core/access/roles';
import { usePathname, useRouter } from 'next/navigation';
import { useState } from 'react';
import { call, withQuery } from '../api/client';
import { FindBox } from '../records/find-box';
import { Link } from '../ui/link';
import { Brand } from './brand';
import { GATE_MENU, INSTALL_MENU, isAt } from './navigation';
import { useSession } from './session';
import { useAddress, useGate } from './use-view';

async function signOut(): Promise<void> {
  await call('POST', '/auth/sign-out');
  location.assign('/sign-in/');
}

export function Sidebar() {
  const { principal, gates } = useSession();
  const [pathname, router, { param }, gate] = [usePathname(), useRouter(), useAddress(), useGate()];
  const [open, setOpen] = useState(false);
  const kept = { gate: gate?.gate, from: param('from'), to: param('to') };
  const section = GATE_MENU.flatMap((group) => group.destinations).find((entry) => isAt(entry, pathname));
  const home = may(principal, 'read') ? '/overview/' : '/me/';

  const group = (label: string, destinations: typeof INSTALL_MENU) => {
    const allowed = destinations.filter(({ needs }) => may(principal, needs));
    return allowed.length === 0 ? null : (
      <div className="menu-group" key={label}>
        <span className="menu-label">{label}</span>
        {allowed.map((entry) => (
          <Link
            key={entry.path}
            href={withQuery(entry.path, kept)}
            aria-current={isAt(entry, pathname) ? 'page' : undefined}
            onClick={() => setOpen(false)}
          >
            {entry.label}
          </Link>
        ))}
      </div>
    );
  };

  return (
    <header className="sidebar">
      <Brand />
      <button className="menu-button" aria-expanded={open} onClick={() => setOpen(!open)}>
        Menu
      </button>
      <nav className="menu" data-open={open} aria-label="Main">
        {gates.length > 0 && may(principal, 'read') && <FindBox onFind={() => setOpen(false)} />}
        {may(principal, 'read') && (
          <div className="menu-group">
            <Link
              href="/"
              aria-current={pathname === '/' ? 'page' : undefined}
              onClick={() => setOpen(false)}
            >
              All gates
            </Link>
          </div>
        )}
        {gate && (
          <select
            aria-label="Gate"
            value={gate.gate}
            onChange={({ target }) => router.push(withQuery(section?.path ?? home, { gate: target.value }))}
          >
            {gates.map(({ gate: name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        {gate && GATE_MENU.map(({ label, destinations }) => group(label, destinations))}
        {group('Install', INSTALL_MENU)}
        <div className="account row apart small">
          <span>
            {principal.name}{' '}
            {principal.name !== principal.role && <span className="muted">· {principal.role}</span>}
          </span>
          <button onClick={() => void signOut()}>Sign out</button>
        </div>
      </nav>
    </header>
  );
}
