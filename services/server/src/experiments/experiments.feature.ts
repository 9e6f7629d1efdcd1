import type { Feature } from '../feature';

export const experimentsFeature: Feature = {};
