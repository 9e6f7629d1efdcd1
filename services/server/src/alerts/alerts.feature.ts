import type { Feature } from '../feature';
import { AlertsController } from './alerts.controller';
import { CheckpointJob } from './checkpoint.job';
import { Courier } from './courier';
import { DeliveryJob } from './delivery.job';
import { Destinations } from './destinations';
import { Outbox } from './outbox';

export const alertsFeature: Feature = {
  services: [Outbox, Courier, Destinations],
  api: [AlertsController],
  scheduler: [DeliveryJob, CheckpointJob],
};
