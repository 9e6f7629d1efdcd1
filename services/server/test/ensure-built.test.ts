import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installed } from '../src/install-paths';

const NX = `#!/bin/sh
mkdir -p services/server/dist services/sdk/dist seeds/dist web/out
printf . >> builds
`;

/** The real npm and scripts, in a clone whose only package is a stand-in for Nx that counts its builds. */
function buildsAfter(...commands) {
  const clone = mkdtempSync(path.join(tmpdir(), 'gatewatch-clone-'));
  const file = (name) => path.join(clone, name);
  const env = { PATH: process.env.PATH, HOME: clone, npm_config_offline: 'true', npm_config_audit: 'false' };
  const { scripts } = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
  try {
    for (const folder of ['web', 'seeds', 'nx']) mkdirSync(file(folder));
    cpSync(installed('services/build'), file('services/build'), { recursive: true });
    writeFileSync(file('package.json'), JSON.stringify({ scripts, devDependencies: { nx: 'file:nx' } }));
    writeFileSync(file('nx/package.json'), JSON.stringify({ name: 'nx', version: '1.0.0', bin: 'nx.sh' }));
    writeFileSync(file('nx/nx.sh'), NX);
    writeFileSync(file('builds'), '');
    for (const command of ['npm install --package-lock-only', ...commands])
      execSync(command, { cwd: clone, env, stdio: 'pipe', timeout: 60_000 });
    return readFileSync(file('builds'), 'utf8').length;
  } finally {
    rmSync(clone, { recursive: true });
  }
}

test.each([
  [['npm run build'], 1],
  [['npm install', 'npm run build'], 1],
  [['npm ci', 'npm run build'], 1],
  [['npm ci --omit=dev'], 0],
])('in a fresh clone, %j builds %i time(s)', (commands, builds) => {
  expect(buildsAfter(...commands)).toBe(builds);
});
