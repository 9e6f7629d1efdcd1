import type { Feature } from '../feature';
import { IngestController } from './ingest.controller';
import { Intake } from './intake';

export const ingestFeature: Feature = { services: [Intake], ingest: [IngestController] };
