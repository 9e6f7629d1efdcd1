import type { Feature } from '../feature';
import { ClickHouseWriter } from './clickhouse-writer';
import { Jobs } from './jobs';
import { UpkeepJob } from './upkeep.job';

export const storesFeature: Feature = { services: [ClickHouseWriter, Jobs], scheduler: [UpkeepJob] };
