import rateLimit from '@fastify/rate-limit';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Config } from '../config';
import { Problem } from '../http/problem';

type Limiter = ReturnType<FastifyInstance['createRateLimit']>;

const WRONG_SECRETS_A_MINUTE = 100;
const CALLS_A_MINUTE = 6000;

async function enforce(
  limiter: Limiter | undefined,
  request: FastifyRequest,
  what: string,
  increment = true,
): Promise<void> {
  const status = await limiter?.(request, { increment });
  if (status && !status.isAllowed && status.isExceeded) {
    throw new Problem(
      429,
      `Too many ${what}. Wait ${status.ttlInSeconds} s.`,
      [],
      Math.max(1, status.ttlInSeconds),
    );
  }
}

/** Counted in each process. Gates' reports are not limited by count, only shed under overload. */
@Injectable()
export class RateLimits {
  private wrongSecrets: Limiter | undefined;
  private calls: Limiter | undefined;
  /** Until when any address may be shut out. While none is, a call costs no look-up. */
  private suspiciousUntil = 0;

  constructor(private readonly config: Config) {}

  async attach(fastify: FastifyInstance): Promise<void> {
    await fastify.register(rateLimit, { global: false });
    const limiter = (max: number, keyGenerator: (request: FastifyRequest) => string) =>
      fastify.createRateLimit({ max, timeWindow: 60_000, keyGenerator });
    this.wrongSecrets = limiter(WRONG_SECRETS_A_MINUTE, (request) => this.addressOf(request));
    this.calls = limiter(CALLS_A_MINUTE, ({ principal }) => `${principal.role} ${principal.name}`);
  }

  /** Checks a secret, unless its sender has been guessing. */
  async guarding<Result>(
    request: FastifyRequest,
    check: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    if (Date.now() < this.suspiciousUntil)
      await enforce(this.wrongSecrets, request, 'wrong keys from this address', false);
    const result = await check();
    if (result !== undefined) return result;
    this.suspiciousUntil = Date.now() + 60_000;
    await this.wrongSecrets?.(request);
    return undefined;
  }

  countCall(request: FastifyRequest): Promise<void> {
    return enforce(this.calls, request, 'calls with this key');
  }

  /** Only the last forwarded address was written by the proxy; any before it came from the caller. */
  private addressOf({ ip, headers }: FastifyRequest): string {
    const forwarded =
      this.config.env.GATEWATCH_TRUST_PROXY &&
      String(headers['x-forwarded-for'] ?? '')
        .split(',')
        .at(-1)
        ?.trim();
    return forwarded || ip;
  }
}
