import type { Feature } from '../feature';
import { DailyRollups } from './daily-rollups';
import { FactWriter } from './fact-writer';
import { People } from './people';
import { RebuildController } from './rebuild.controller';
import { Rollup } from './rollup';
import { RollupJob } from './rollup.job';
import { RollupProgress } from './rollup-progress';
import { RollupStateWriter } from './rollup-state';
import { SearchKeyStore } from './search-key';

export const rollupFeature: Feature = {
  services: [People, SearchKeyStore, RollupProgress, RollupStateWriter, FactWriter, DailyRollups, Rollup],
  api: [RebuildController],
  scheduler: [RollupJob],
};
