import { probit } from 'simple-statistics';
import { Z_95 } from './wilson';

/** The normal quantile at which `checks` intervals all hold together with 95% confidence (Bonferroni). */
export const zFor = (checks: number): number => Math.max(Z_95, probit(1 - 0.025 / Math.max(1, checks)));
