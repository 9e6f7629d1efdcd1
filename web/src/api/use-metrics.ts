import type { Metrics } from '@gatewatch/core/metrics/metrics-row';
import type { Dimension } from '@gatewatch/core/metrics/query';
import type { Query } from './client';
import { type Loading, useApi } from './use-api';

/** Elapsed time is shown for totals alone, so a breakdown does not wait for it. */
export const useMetrics = (filters: Query | null, ...by: Dimension[]): Loading<Metrics> =>
  useApi<Metrics>(filters && '/v1/metrics', { ...filters, by: by.join(','), elapsed: by.length === 0 });
