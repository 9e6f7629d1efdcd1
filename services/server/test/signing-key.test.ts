import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { openCheckpoint } from '@gatewatch/core/log/signed-note';
import { ADMIN_KEY } from './support/api-client';
import { gatewatch } from './support/command';
import { reviewed } from './support/events';
import { useServer } from './support/test-server';

const server = useServer();
const inFolder = (name) => path.join(server.env.GATEWATCH_DATA_DIR, name);

test('the key is replaced only once the old one is out of the way, without a restart, and on the record', async () => {
  await server.events(reviewed('pay', 'r1', '2026-03-02T09:00:00Z'));
  const before = await server.get('/v1/log');
  expect(await server.send('POST', '/v1/log/key')).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('move signing.key out of the data folder') },
  });
  expect(await server.get('/v1/log')).toEqual(before);

  renameSync(inFolder('signing.key'), inFolder('old.key'));
  const { key } = await server.post('/v1/log/key');
  const after = await server.get('/v1/log');
  expect(openCheckpoint(after.checkpoint, key, 'It').size).toBe(before.size + 1);
  expect(() => openCheckpoint(after.checkpoint, before.key, 'It')).toThrow(/It names the key "gatewatch/);
  const { entries } = await server.get('/v1/log/entries', { start: before.size });
  expect(JSON.parse(entries[0].body)).toMatchObject({
    actor: 'admin',
    detail: { key, replaces: before.key },
  });

  writeFileSync(inFolder('kept.txt'), before.checkpoint);
  const verify = (...more) =>
    gatewatch(['verify', '--key', key, '--checkpoint', inFolder('kept.txt'), ...more], {
      GATEWATCH_URL: server.url,
      GATEWATCH_KEY: ADMIN_KEY,
    });
  expect((await verify()).code).toBe(1);
  expect(await verify('--checkpoint-key', before.key)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`The first ${before.size} are unchanged`),
  });
});
