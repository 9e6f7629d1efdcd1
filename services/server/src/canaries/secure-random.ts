import { randomInt } from 'node:crypto';
import type { Random } from '@gatewatch/core/statistics/random';

const RANGE = 2 ** 47;

/** Nobody may be able to work out when a canary will come. */
export const secureRandom: Random = () => randomInt(RANGE) / RANGE;
