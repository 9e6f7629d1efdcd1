import type { Feature } from '../feature';
import { Checkpoints } from './checkpoints';
import { LogController } from './log.controller';
import { SigningKey } from './signing-key';
import { UndecidedCanaries } from './undecided-canaries';

export const auditFeature: Feature = {
  services: [SigningKey, Checkpoints, UndecidedCanaries],
  api: [LogController],
};
