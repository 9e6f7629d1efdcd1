import type { Feature } from '../feature';

export const importsFeature: Feature = {};
