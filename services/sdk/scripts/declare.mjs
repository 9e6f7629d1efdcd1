// Writes the types of each export, for ESM and CommonJS, with whatever of core they refer to.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { entries, inSdk } from './entries.mjs';

const LOCAL_IMPORT = /(?<=from |import\()(['"])(\.[^'"]*|@gatewatch\/core\/[^'"]*)\1/g;
const FLAVOURS = { '.d.ts': '.js', '.d.cts': '.cjs' };

const { options } = ts.getParsedCommandLineOfConfigFile(
  inSdk('tsconfig.json'),
  { noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true, rootDir: inSdk('..') },
  ts.sys,
);
const program = ts.createProgram(entries, options);

/** An export's types stand beside its bundle. All others go under dist/types. */
const placeOf = (source) =>
  (entries.includes(source)
    ? inSdk('dist', path.basename(source))
    : inSdk('dist/types', path.relative(inSdk('..'), source))
  ).replace(/\.ts$/, '');

rmSync(inSdk('dist/types'), { recursive: true, force: true });
const sources = new Set(entries);
for (const source of sources) {
  let declarations;
  const { diagnostics } = program.emit(program.getSourceFile(source), (_, text) => (declarations = text));
  if (diagnostics.length > 0)
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

  const folder = path.dirname(placeOf(source));
  mkdirSync(folder, { recursive: true });
  for (const [suffix, extension] of Object.entries(FLAVOURS)) {
    const relinked = declarations.replace(LOCAL_IMPORT, (_, _quote, name) => {
      const imported = path.resolve(
        ts.resolveModuleName(name, source, options, ts.sys).resolvedModule.resolvedFileName,
      );
      sources.add(imported);
      return `'./${path.relative(folder, placeOf(imported)).replaceAll(path.sep, '/')}${extension}'`;
    });
    writeFileSync(placeOf(source) + suffix, relinked);
  }
}
