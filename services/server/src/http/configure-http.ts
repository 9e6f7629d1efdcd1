import { plainMessages } from '@gatewatch/core/events/faults';
import { LIMITS } from '@gatewatch/core/events/limits';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { z } from 'zod';
import { Doorkeeper } from '../access/doorkeeper';
import { RateLimits } from '../access/rate-limits';
import { Veil } from '../privacy/veil';
import { Config } from '../config';
import { Log } from '../log';
import { acceptBodies } from './body';
import { serveDashboard } from './dashboard';
import { Problem } from './problem';
import { ProblemFilter, sendProblem } from './problem.filter';
import { ValidationPipe } from './validation.pipe';

export const FASTIFY_OPTIONS = {
  // A character of an id takes up to nine once percent-encoded.
  routerOptions: { maxParamLength: LIMITS.labelLength * 9 },
  frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
    sendProblem(reply, new Problem(400, error.message)),
};

export async function configureHttp(app: NestFastifyApplication): Promise<void> {
  const fastify = app.getHttpAdapter().getInstance() as FastifyInstance;
  z.config({ customError: plainMessages });
  app.useGlobalFilters(new ProblemFilter(app.get(Log)));
  app.useGlobalPipes(new ValidationPipe());
  acceptBodies(fastify);

  await app.get(RateLimits).attach(fastify);
  app.get(Veil).cover(fastify);

  // Before the body is read, so a caller without a key cannot make the server hold one.
  const doorkeeper = app.get(Doorkeeper);
  fastify.decorateRequest('principal');
  fastify.addHook('onRequest', (request, reply) => doorkeeper.admit(request, reply));

  if (app.get(Config).runs('api')) await serveDashboard(fastify);
}
