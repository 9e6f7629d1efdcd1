import type { Feature } from '../feature';

export const recordsFeature: Feature = {};
