import type { Feature } from '../feature';
import { CommonTexts } from './common-texts';
import { Digest } from './digest';
import { EvidenceReader } from './evidence-reader';
import { FindingsController } from './findings.controller';
import { FindingsJob } from './findings.job';
import { FindingsReader } from './findings-reader';
import { FindingsTracker } from './findings-tracker';

export const findingsFeature: Feature = {
  services: [CommonTexts, EvidenceReader, FindingsReader, FindingsTracker, Digest],
  api: [FindingsController],
  scheduler: [FindingsJob],
};
