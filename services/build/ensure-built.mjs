// Installs and builds whatever is missing or out of date. It runs before any package is installed,
// so it uses Node alone, and it takes a few milliseconds when there is nothing to do.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const SOURCES = ['services', 'web', 'seeds'];
const OUTPUTS = ['services/server/dist', 'services/sdk/dist', 'seeds/dist', 'web/out'];
const NOT_SOURCE = /^(node_modules|dist|out|test|\..*|next-env\.d\.ts|.*\.tsbuildinfo|.*\.test\.ts)$/;
const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1', SCARF_ANALYTICS: 'false', NX_NO_CLOUD: 'true' };

function describeTree(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !NOT_SOURCE.test(entry.name))
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      return entry.isDirectory() ? describeTree(file) : `${file} ${statSync(file).mtimeMs}`;
    });
}

function runUnlessDone({ name, inputs, outputs, command, justDone = false }) {
  const stamp = `node_modules/.gatewatch-${name}`;
  const fingerprint = createHash('sha256').update(inputs).digest('hex');
  if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, 'utf8') === fingerprint) return;
  if (justDone) return writeFileSync(stamp, fingerprint);

  console.error(`Running the ${name} step: ${command}`);
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
    env: { ...process.env, ...NO_TELEMETRY },
  });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, fingerprint);
}

// npm runs this as `prepare` at the end of its own install, which is how a git URL gets built.
// That install is not repeated, and one that left out the build tools asked for no build.
const npmHasInstalled = /^(install|ci)(-|$)/.test(process.env.npm_command ?? '');
if (npmHasInstalled && (process.env.npm_config_package_lock_only || !existsSync('node_modules/nx')))
  process.exit();

const lockfile = readFileSync('package-lock.json', 'utf8');

runUnlessDone({
  name: 'install',
  inputs: lockfile,
  outputs: [],
  command: 'npm ci --include=dev --ignore-scripts --no-audit --no-fund',
  justDone: npmHasInstalled,
});
runUnlessDone({
  name: 'build',
  inputs: lockfile + SOURCES.flatMap(describeTree).join('\n'),
  outputs: OUTPUTS,
  command: 'npx nx run-many -t build --output-style=static',
});
