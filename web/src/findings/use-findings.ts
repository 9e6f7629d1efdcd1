import type { Findings } from '@gatewatch/core/findings/finding';
import type { Query } from '../api/client';
import { type Loading, useApi } from '../api/use-api';

export const useFindings = (filters: Query): Loading<Findings> => useApi<Findings>('/v1/findings', filters);
