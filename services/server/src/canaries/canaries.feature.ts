import type { Feature } from '../feature';
import { Arming } from './arming';
import { ArmingController } from './arming.controller';
import { CanariesController } from './canaries.controller';
import { Claims } from './claims';
import { Disputes } from './disputes';
import { DonorPool } from './donor-pool';
import { Library } from './library';
import { LibraryController } from './library.controller';
import { Nursery } from './nursery';
import { Planter } from './planter';
import { PlantingJob } from './planting.job';
import { Tripwire } from './tripwire';

export const canariesFeature: Feature = {
  services: [DonorPool, Library, Arming, Nursery, Planter, Claims, Tripwire, Disputes],
  api: [CanariesController, ArmingController, LibraryController],
  scheduler: [PlantingJob],
};
