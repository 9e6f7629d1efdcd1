// Bundles each export for ESM and CommonJS, and the example gate. Types are slow, so declare.mjs adds them at packing.
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { entries, inSdk, peers } from './entries.mjs';

const INLINED = 'safe-stable-stringify';

const bundle = (options) =>
  build({
    absWorkingDir: inSdk('../..'),
    outdir: inSdk('dist'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: peers,
    metafile: true,
    logLevel: 'warning',
    ...options,
  });

const [{ metafile }] = await Promise.all([
  bundle({ entryPoints: entries }),
  bundle({ entryPoints: entries, format: 'cjs', outExtension: { '.js': '.cjs' } }),
  bundle({ entryPoints: { 'example-gate': inSdk('src/example/main.ts') } }),
  bundle({
    entryPoints: [inSdk('src/example/page/inbox.ts'), inSdk('src/example/page/inbox.css')],
    outdir: inSdk('dist/example-gate'),
    platform: 'browser',
    target: 'es2022',
  }),
]);

const stray = Object.keys(metafile.inputs).find(
  (file) => file.includes('node_modules') && !file.includes(INLINED),
);
if (stray) throw new Error(`The SDK must stay small, but it would now hold ${stray}.`);

const licence = await readFile(inSdk('../../node_modules', INLINED, 'LICENSE'), 'utf8');
await writeFile(inSdk('dist/NOTICE'), `This package includes ${INLINED}, under this licence:\n\n${licence}`);
await copyFile(inSdk('../../LICENSE'), inSdk('dist/LICENSE'));
