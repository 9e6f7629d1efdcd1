import type { Permission } from '@gatewatch/core/access/roles';

interface Destination {
  label: string;
  path: string;
  needs: Permission;
  /** Other pages that belong under this entry. */
  also?: string[];
}

export const GATE_MENU: { label: string; destinations: Destination[] }[] = [
  {
    label: 'Health',
    destinations: [
      { label: 'Overview', path: '/overview/', needs: 'read' },
      { label: 'Reviewers', path: '/reviewers/', needs: 'read', also: ['/reviewer/'] },
      { label: 'Attention', path: '/attention/', needs: 'read' },
      { label: 'Actions', path: '/actions/', needs: 'read' },
    ],
  },
  {
    label: 'Testing',
    destinations: [
      { label: 'Canaries', path: '/canaries/', needs: 'read' },
      { label: 'Second review', path: '/second-review/', needs: 'review' },
      { label: 'Cards', path: '/cards/', needs: 'read' },
      { label: 'Experiments', path: '/experiments/', needs: 'read' },
    ],
  },
  {
    label: 'Record',
    destinations: [
      { label: 'Requests', path: '/requests/', needs: 'read', also: ['/record/'] },
      { label: 'Audit', path: '/audit/', needs: 'read' },
      { label: 'My record', path: '/me/', needs: 'review' },
      { label: 'Settings', path: '/settings/', needs: 'read' },
    ],
  },
];

export const INSTALL_MENU: Destination[] = [
  { label: 'Import', path: '/import/', needs: 'manage' },
  { label: 'Alerts', path: '/alerts/', needs: 'administer' },
  { label: 'Keys', path: '/keys/', needs: 'administer' },
  { label: 'API reference', path: '/api/', needs: 'session' },
];

export const isAt = ({ path, also = [] }: Destination, pathname: string): boolean =>
  [path, ...also].some((prefix) => pathname.startsWith(prefix));
