import type { Feature } from '../feature';

export const auditFeature: Feature = {};
