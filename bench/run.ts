// npm run bench -- [NAME...] [--full]
// Runs the named benchmarks, or all. Each NAME.bench.ts exports one function. All data is simulated.
import { readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import type { Benchmark } from './support/report';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: 'boolean', default: false } },
});
const available = readdirSync(import.meta.dirname).flatMap(
  (file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? [],
);

const unknown = positionals.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(', ')}.`);
  process.exit(1);
}

console.log(
  `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
console.log(values.full ? 'Full sizes.' : 'Small sizes; --full runs the sizes in docs/performance.md.');
for (const name of positionals.length > 0 ? positionals : available) {
  console.log(`\n## ${name}`);
  const { default: benchmark } = (await import(`./${name}.bench.ts`)) as { default: Benchmark };
  await benchmark({ full: values.full });
}
