import type { Feature } from '../feature';

export const exportsFeature: Feature = {};
