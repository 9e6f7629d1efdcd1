import type { Feature } from '../feature';
import { ClickHouseWriter } from './clickhouse-writer';
import { UpkeepJob } from './upkeep.job';

export const storesFeature: Feature = { services: [ClickHouseWriter], scheduler: [UpkeepJob] };
