import type { Feature } from '../feature';
import { HeldNames } from './held-names';
import { UnmaskingController } from './unmasking.controller';
import { Unmaskings } from './unmaskings';
import { Veil } from './veil';

export const privacyFeature: Feature = {
  services: [Unmaskings, Veil, HeldNames],
  api: [UnmaskingController],
};
