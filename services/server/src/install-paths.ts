import path from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from services/server/src under test and from services/server/dist once built.
const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** A file that ships with Gatewatch, by its path from the top of the package. */
export const installed = (...segments: string[]): string => path.join(ROOT, ...segments);
