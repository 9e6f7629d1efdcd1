import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { LIMITS } from '@gatewatch/core/events/limits';
import { outlinePast } from '@gatewatch/core/events/outline';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { BodyBudget } from './body-budget';
import { Problem } from './problem';

const JSON_BODY_LIMIT = 2 * 1024 * 1024;
const STREAMED = 'application/x-gatewatch-streamed';
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    if (bytes[0] === 0x1f && bytes[1] === 0x8b)
      throw new Problem(400, 'The body is gzipped. Send it with Content-Encoding: gzip.');
    throw new Problem(400, 'The body is not valid UTF-8. Encode it as UTF-8 and send it again.');
  }
}

async function unpack(bytes: Buffer, encoding: string, limit: number): Promise<Buffer> {
  if (encoding.toLowerCase() !== 'gzip') {
    throw new Problem(415, 'Content-Encoding must be gzip, or be left out.');
  }
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: limit });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE'
      ? new Problem(413, `The body is over ${limit / 2 ** 20} MiB once unpacked. Send it in smaller calls.`)
      : new Problem(400, 'The body is marked as gzip but is not. Compress it, or drop Content-Encoding.');
  }
}

export const tooDeep = () =>
  new Problem(413, `The body is nested deeper than ${LIMITS.nesting} levels. Flatten it.`);

function parseJson(bytes: Buffer): unknown {
  if (outlinePast(bytes, { nesting: LIMITS.nesting, items: Infinity })) throw tooDeep();
  if (bytes.length === 0) return undefined;
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(400, `The body is not valid JSON: ${(error as Error).message}`);
  }
}

/** Bodies are JSON whatever their declared type, so a curl without a Content-Type works. */
export function acceptBodies(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = route.config?.rawBodyLimit ?? JSON_BODY_LIMIT;
    // Fastify picks a parser by content type alone.
    if (route.config?.streamsBody) {
      route.onRequest = async ({ headers }) => void (headers['content-type'] = STREAMED);
    }
  });
  const budget = new BodyBudget();
  budget.watch(fastify);
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(STREAMED, (request, stream, done) =>
    done(request.routeOptions.config.streamsBody ? null : new Problem(415, 'Send JSON.'), stream),
  );
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, async (request: FastifyRequest, sent: Buffer) => {
    const { config, bodyLimit } = request.routeOptions;
    const encoding = request.headers['content-encoding'] ?? 'identity';
    const bytes = encoding === 'identity' ? sent : await unpack(sent, encoding, bodyLimit);
    const overloaded = bytes !== sent && budget.take(request, bytes.length);
    if (overloaded) throw overloaded;
    return config.rawBodyLimit ? bytes : parseJson(bytes);
  });
}
