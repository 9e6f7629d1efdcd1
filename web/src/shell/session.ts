import { may, type Permission, type Principal } from '@gatewatch/core/access/roles';
import type { GateList } from '@gatewatch/core/metrics/gate-summary';
import { createContext, useContext } from 'react';

export type Session = GateList & { principal: Principal };

export const SessionContext = createContext<Session | undefined>(undefined);

/** Who is signed in, and their gates. Pages are drawn only once this is known. */
export const useSession = (): Session => useContext(SessionContext) as Session;

export const useMay = (permission: Permission): boolean => may(useSession().principal, permission);
