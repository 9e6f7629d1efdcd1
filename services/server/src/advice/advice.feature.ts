import type { Feature } from '../feature';
import { ActionsReader } from './actions-reader';
import { AdviceController } from './advice.controller';
import { AttentionReader } from './attention-reader';
import { Marks } from './marks';

export const adviceFeature: Feature = {
  services: [AttentionReader, ActionsReader, Marks],
  api: [AdviceController],
};
