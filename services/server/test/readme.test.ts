import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { ADMIN_KEY } from './support/api-client';
import { useServer } from './support/test-server';

const server = useServer();

test("the README's example gives the reply that it shows", async () => {
  const blocks = [...readFileSync('README.md', 'utf8').matchAll(/```\w+\n([^]*?)```/g)].map(
    ([, text]) => text,
  );
  const [record, read, reply] = blocks.slice(blocks.findIndex((text) => text.startsWith('curl')));
  const run = async (command) => {
    const env = { PATH: process.env.PATH, KEY: ADMIN_KEY };
    return JSON.parse(
      (await promisify(exec)(command.replace('http://127.0.0.1:4700', server.url), { env })).stdout,
    );
  };
  await server.get('/v1/gates', { minPosition: (await run(record)).position });
  expect(await run(read)).toMatchObject(JSON.parse(reply));
});

test('every link between the docs leads to a file', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const targets = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) =>
      path.join(path.dirname(page), target),
    ),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
