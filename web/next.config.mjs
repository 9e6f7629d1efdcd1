import { fileURLToPath } from 'node:url';

export default {
  output: 'export',
  trailingSlash: true,
  turbopack: { root: fileURLToPath(new URL('..', import.meta.url)) },
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
