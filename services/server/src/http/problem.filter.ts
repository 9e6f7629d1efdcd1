import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Log } from '../log';
import { isOutage } from '../stores/outage';
import { Problem } from './problem';

/** An outage fails every call alike, so it is logged this often and no more. */
const OUTAGE_LOG_EVERY_MS = 10_000;

const NOT_FOUND_PAGE = '/404/';

/** A browser that has asked for a page which does not exist. */
const isLostVisitor = ({ is404, url, headers }: FastifyRequest): boolean =>
  is404 &&
  url !== NOT_FOUND_PAGE &&
  !url.startsWith('/v1/') &&
  Boolean(headers.accept?.includes('text/html'));

function refusalOf(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === 413) return new Problem(413, 'The body is too large. Send it in smaller calls.');
  if (status && status < 500) return new Problem(status, (error as Error).message);
  return undefined;
}

export function sendProblem(
  reply: FastifyReply,
  { status, message, faults, retryAfterSeconds }: Problem,
): void {
  if (status === 429 || status === 503) void reply.header('retry-after', retryAfterSeconds);
  if (status === 401) void reply.header('www-authenticate', 'Bearer');
  // Closing on a client that is still sending would give it a broken pipe in place of this reply.
  if (reply.hasHeader('connection')) void reply.removeHeader('connection');
  const problem = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    detail: message,
    errors: faults,
  };
  void reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  private outageLoggedAt = -Infinity;

  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (isLostVisitor(reply.request)) return void reply.redirect(NOT_FOUND_PAGE);
    sendProblem(reply, refusalOf(error) ?? this.failureOf(error));
  }

  private failureOf(error: unknown): Problem {
    if (!isOutage(error)) {
      this.log.failure('a call failed', error);
      return new Problem(500, "Gatewatch failed to answer. The cause is in the server's log.");
    }
    if (performance.now() - this.outageLoggedAt > OUTAGE_LOG_EVERY_MS) {
      this.outageLoggedAt = performance.now();
      this.log.failure('calls are failing, as a store is unavailable', error);
    }
    return new Problem(
      503,
      'A store cannot be reached or written to. Nothing was acknowledged; try again shortly.',
    );
  }
}
