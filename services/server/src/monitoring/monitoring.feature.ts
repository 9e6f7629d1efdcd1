import type { Feature } from '../feature';

export const monitoringFeature: Feature = {};
