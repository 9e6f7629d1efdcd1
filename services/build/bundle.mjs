// Bundles one project into its dist folder: bundle.mjs PROJECT NAME=ENTRY...
// Workspace code is inlined; installed packages stay external.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';

const [project, ...entries] = process.argv.slice(2);
const outdir = path.join(project, 'dist');

// Nest injects by constructor type, which needs decorator metadata that esbuild does not emit.
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /server[\\/]src[\\/].*\.ts$/ }, async (file) => {
      const { code } = await transformFile(file.path, { sourceMaps: 'inline' });
      return { contents: code };
    });
  },
};

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: entries.map((entry) => {
    const [name, source] = entry.split('=');
    return { out: name, in: path.join(project, source) };
  }),
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  sourcemap: true,
  tsconfig: 'tsconfig.base.json',
  plugins: [decoratorMetadata],
  logLevel: 'warning',
});
