import type { Feature } from '../feature';
import { ErasureFold } from '../rollup/erasure-fold';
import { Checkpoints } from './checkpoints';
import { Eraser } from './eraser';
import { ErasureController } from './erasure.controller';
import { EvidenceController } from './evidence.controller';
import { Holds } from './holds';
import { LogController } from './log.controller';
import { PackWriter } from './pack-writer';
import { ReconciliationController } from './reconciliation.controller';
import { RetentionJob } from './retention.job';
import { SigningKey } from './signing-key';
import { UndecidedCanaries } from './undecided-canaries';

export const auditFeature: Feature = {
  services: [SigningKey, Checkpoints, UndecidedCanaries, PackWriter, Holds, ErasureFold, Eraser],
  api: [LogController, EvidenceController, ErasureController, ReconciliationController],
  scheduler: [RetentionJob],
};
