import type { Metrics } from '@gatewatch/core/metrics/metrics-row';
import type { Dimension } from '@gatewatch/core/metrics/query';
import type { Query } from './client';
import { type Loading, useApi } from './use-api';

export const useMetrics = (filters: Query | null, ...by: Dimension[]): Loading<Metrics> =>
  useApi<Metrics>(filters && '/v1/metrics', { ...filters, by: by.join(',') });
