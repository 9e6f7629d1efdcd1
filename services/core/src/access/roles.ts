export const ROLES = ['admin', 'lead', 'auditor', 'reviewer', 'gate'] as const;

export type Role = (typeof ROLES)[number];

/** Who may do what. A route names the one permission that it needs. */
const GRANTED_TO = {
  /** Know who one is. */
  session: ROLES,
  /** Report events, claim canaries, fetch experiment plans. */
  report: ['admin', 'gate'],
  /** Read metrics, findings and records, and export them. */
  read: ['admin', 'lead', 'auditor'],
  /** See one's own record, dispute a test, give a second review. */
  review: ['admin', 'lead', 'reviewer'],
  /** Change a gate's settings, canaries and experiments; import history. */
  manage: ['admin', 'lead'],
  /** Keys, alert destinations, erasure, rebuilds. */
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof GRANTED_TO;

/** Whoever is behind a call. */
export interface Principal {
  /** For a reviewer, the name that their gate reports as `reviewer`. */
  name: string;
  role: Role;
  /** Null means every gate. */
  gates: string[] | null;
}

export const may = ({ role }: Principal, permission: Permission): boolean =>
  (GRANTED_TO[permission] as readonly Role[]).includes(role);

export const reaches = ({ gates }: Principal, gate: string): boolean =>
  gates === null || gates.includes(gate);
