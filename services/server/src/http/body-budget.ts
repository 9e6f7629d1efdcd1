import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from './problem';

/** Parsed, checked and waiting for its commit, a body takes several times its size. */
const MOST_BYTES_HELD = 64 * 2 ** 20;

/** Sheds calls once the bodies in hand reach a fixed size, so that overload cannot exhaust memory. */
export class BodyBudget {
  private held = 0;
  private readonly shares = new WeakMap<FastifyRequest, number>();

  take(request: FastifyRequest, bytes: number): Problem | undefined {
    if (this.held + bytes > MOST_BYTES_HELD)
      return new Problem(503, 'Gatewatch is overloaded. Nothing was stored; try again shortly.');
    const share = this.shares.get(request);
    // A call whose connection has closed has nothing left to release its share.
    if (share === undefined) return new Problem(400, 'The connection was closed.');
    this.held += bytes;
    this.shares.set(request, share + bytes);
    return undefined;
  }

  watch(fastify: FastifyInstance): void {
    fastify.addHook('preParsing', (request, reply, body, done) => {
      if (request.method === 'GET' || request.routeOptions.config.streamsBody) return done(null, body);
      if (!reply.raw.destroyed) this.shares.set(request, 0);
      reply.raw.once('close', () => {
        this.held -= this.shares.get(request) ?? 0;
        this.shares.delete(request);
      });
      const declared = Number(request.headers['content-length']);
      // One over the route's limit is refused unread, with a 413.
      if (declared >= 0)
        return done(
          (declared <= request.routeOptions.bodyLimit && this.take(request, declared)) || null,
          body,
        );
      const counted = new Transform({
        transform: (chunk: Buffer, _, next) => next(this.take(request, chunk.length), chunk),
      });
      // Fastify stops listening once it has refused a body. What is still to come is discarded.
      body.pipe(counted).on('error', () => body.resume());
      return done(null, counted);
    });
  }
}
