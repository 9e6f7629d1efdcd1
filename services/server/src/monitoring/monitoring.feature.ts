import type { Feature } from '../feature';
import { GateMetrics } from './gate-metrics';
import { ServiceMetrics } from './service-metrics';

export const monitoringFeature: Feature = { services: [ServiceMetrics, GateMetrics] };
