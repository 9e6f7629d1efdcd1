import type { Feature } from '../feature';
import { Ledger } from './ledger';
import { LedgerReader } from './ledger-reader';

export const ledgerFeature: Feature = { services: [Ledger, LedgerReader] };
