import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installed } from '../../src/install-paths';
import { apiClient } from './api-client';

/** Starts the built `gatewatch` command with only the given settings. */
export function spawnGatewatch(args, env, nodeOptions: string[] = []) {
  const child = spawn(
    process.execPath,
    [...nodeOptions, installed('services/server/bin/gatewatch.mjs'), ...args],
    {
      env: { PATH: process.env.PATH, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  return { child, output, ended };
}

/** Runs a command to its end. */
export const gatewatch = (args, env = {}) => spawnGatewatch(args, env).ended;

/** A server in a process of its own. Resolves once it has printed that it is ready. */
export async function serve(env, { args = ['serve'], nodeOptions = [] as string[] } = {}) {
  const { child, output, ended } = spawnGatewatch(args, env, nodeOptions);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const ready = /ready at (http:\S+)/.exec(output.stdout);
      if (ready) resolve(ready[1]);
    });
    void ended.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)));
  });
  return {
    ...apiClient(url),
    pid: child.pid as number,
    output,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}
