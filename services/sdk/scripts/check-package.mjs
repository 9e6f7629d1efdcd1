// Packs the SDK, installs it alone and offline outside the checkout, and uses it from ESM and CommonJS, with types.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inSdk, peers } from './entries.mjs';

const ALONE = `
import { drill, Gate } from '@gatewatch/sdk';
import { timeOnScreen } from '@gatewatch/sdk/browser';
import { followExperiments } from '@gatewatch/sdk/experiments';

export async function pay(gate: Gate) {
  const request = await gate.request({ action: 'refund', payload: { amount: 40 } });
  await gate.decide(request.requestId, { outcome: 'approve', reviewer: 'ana' });
  // @ts-expect-error A person's decision names its reviewer.
  void (() => gate.decide(request.requestId, { outcome: 'approve' }));
  return gate.execute(request, ({ amount }) => amount.toFixed(2));
}

console.log([drill, pay, timeOnScreen, followExperiments].map((loaded) => typeof loaded).join());
`;

const WITH_PEERS = `
import { Gate } from '@gatewatch/sdk';
import { aiApprovals } from '@gatewatch/sdk/ai';
import { langchainApprovals } from '@gatewatch/sdk/langchain';
import { openaiApprovals } from '@gatewatch/sdk/openai-agents';
import { slackApprovals } from '@gatewatch/sdk/slack';

const gate = null as unknown as Gate;
// @ts-expect-error A tool has a name.
void (() => openaiApprovals(gate).tool({}));
const made = [aiApprovals(gate).guard, langchainApprovals(gate).resume, openaiApprovals(gate).tool, slackApprovals(gate).post];
console.log(made.map((loaded) => typeof loaded).join());
`;

const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-sdk-package-'));
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8' });

function compileAndRun(name, source, ...flags) {
  const files = [`${name}.mts`, `${name}.cts`];
  for (const file of files) writeFileSync(path.join(folder, file), source);
  const compiler = inSdk('../../node_modules/typescript/bin/tsc');
  run(process.execPath, compiler, '--strict', '--module', 'node16', '--target', 'es2022', ...flags, ...files);
  for (const file of [`${name}.mjs`, `${name}.cjs`])
    assert.equal(run(process.execPath, file), 'function,function,function,function\n');
}

try {
  writeFileSync(path.join(folder, 'package.json'), '{}');
  const tarball = run('npm', 'pack', inSdk(), '--silent').trim();
  run('npm', 'install', `./${tarball}`, '--offline', '--no-audit', '--no-fund');
  const installed = readdirSync(path.join(folder, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['@gatewatch']);
  compileAndRun('alone', ALONE);

  const example = 'node_modules/@gatewatch/sdk/dist/example-gate.js';
  assert.match(
    execFileSync(process.execPath, [example, 'drill'], { cwd: folder, env: {}, encoding: 'utf8' }),
    /passed/,
  );

  for (const peer of peers) {
    const link = path.join(folder, 'node_modules', peer);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(inSdk('../../node_modules', peer), link, 'junction');
  }
  compileAndRun('with-peers', WITH_PEERS, '--skipLibCheck');

  const kilobytes = Math.round(statSync(path.join(folder, tarball)).size / 1000);
  console.log(`${tarball} (${kilobytes} kB) installs alone, and works from ESM and CommonJS with types.`);
} catch (error) {
  console.error(error.message, error.stdout ?? '');
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
