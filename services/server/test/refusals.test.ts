import { gzipSync } from 'node:zlib';
import { useServer } from './support/test-server';

const server = useServer();
const UNDATED = { gate: 'g', requestId: 'r', action: 'a', outcome: 'approve', reviewer: 'ana' };

test.each([
  ['POST /v1/gates/g/canaries/notice', undefined, 'body is required'],
  ['DELETE /v1/keys/billing', undefined, 'id must be an id from the list'],
  ['PUT /v1/gates/g/retention', { days: 0 }, 'days must be at least 1'],
  ['POST /v1/gates/g/canaries/claim', { requestIds: [] }, 'requestIds must have at least 1 item'],
  ['GET /v1/log/entries?count=0', undefined, 'count must be at least 1'],
  ['POST /v1/decisions', UNDATED, 'decidedAt is required'],
  ['POST /v1/events', gzipSync('[]'), 'Send it with Content-Encoding: gzip'],
])('a refusal of %s names the cause', async (route, body, detail) => {
  const [method, path] = route.split(' ');
  expect(await server.send(method, path, body)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(detail) },
  });
});
