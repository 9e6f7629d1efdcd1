import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const inSdk = (...parts) => path.join(fileURLToPath(new URL('..', import.meta.url)), ...parts);

const manifest = JSON.parse(readFileSync(inSdk('package.json'), 'utf8'));

/** The source file behind each of the package's exports. */
export const entries = Object.values(manifest.exports).flatMap((target) =>
  target.import ? inSdk('src', `${path.basename(target.import, '.js')}.ts`) : [],
);

export const peers = Object.keys(manifest.peerDependencies ?? {});
