import type { Feature } from '../feature';
import { ReviewerReader } from './reviewer-reader';
import { ReviewersController } from './reviewers.controller';
import { SecondReview } from './second-review';

export const reviewersFeature: Feature = {
  services: [ReviewerReader, SecondReview],
  api: [ReviewersController],
};
