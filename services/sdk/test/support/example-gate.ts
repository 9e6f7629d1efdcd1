import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const BUILT = path.join(__dirname, '../../dist/example-gate.js');

/** Starts the built example gate with only the given settings. */
export function spawnExample(args, env) {
  const child = spawn(process.execPath, [BUILT, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = { text: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed.text += chunk));
  return { child, printed, ended: once(child, 'close').then(([code]) => ({ code, text: printed.text })) };
}

export async function serveExample(env) {
  const { child, printed, ended } = spawnExample([], { PORT: '0', ...env });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const ready = /Inbox ready at (\S+)/.exec(printed.text);
      if (ready) resolve(ready[1]);
    });
    void ended.then(({ text }) => reject(new Error(`The example gate ended: ${text}`)));
  });
  const stop = () => {
    child.kill('SIGTERM');
    return ended;
  };
  return { url, printed, stop };
}
