import type { Results } from '@gatewatch/core/experiments/results';
import { gatePath } from '../api/client';
import { type Loading, useApi } from '../api/use-api';
import { useView } from '../shell/use-view';

export const useResults = (name: string): Loading<Results> =>
  useApi(gatePath(useView().gate.gate, 'experiments', name));
