import type { Feature } from '../feature';
import { AnalyticsController } from './analytics.controller';
import { Gates } from './gates';
import { MetricsReader } from './metrics-reader';
import { Scopes } from './scope';

export const analyticsFeature: Feature = {
  services: [Gates, Scopes, MetricsReader],
  api: [AnalyticsController],
};
