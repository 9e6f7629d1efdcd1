import { may, type Principal, reaches } from '@gatewatch/core/access/roles';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { Credentials } from './credentials';
import { RateLimits } from './rate-limits';
import { sessionOf } from './session-cookie';

type Named = { gate?: unknown } | undefined;

/** Decides, before any body is read, whether a call may go on. It denies whatever no rule allows. */
@Injectable()
export class Doorkeeper {
  constructor(
    private readonly credentials: Credentials,
    private readonly limits: RateLimits,
    private readonly address: PublicAddress,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { needs = [] } = request.routeOptions.config;
    if (!request.headers.authorization) this.refuseOtherSites(request);
    if (needs === 'nothing' || request.is404) return;

    void reply.header('cache-control', 'no-store').header('x-content-type-options', 'nosniff');
    const principal = await this.identify(request);
    if (!needs.some((permission) => may(principal, permission))) {
      throw new Problem(
        403,
        `The ${principal.role} role may not do this. Ask an admin for a key with another role.`,
      );
    }
    for (const gate of [(request.params as Named)?.gate, (request.query as Named)?.gate]) {
      if (typeof gate === 'string' && !reaches(principal, gate)) {
        throw Problem.ofField('gate', "is not one of this key's gates", 403);
      }
    }
    request.principal = principal;
    if (!needs.includes('report')) await this.limits.countCall(request);
  }

  private async identify(request: FastifyRequest): Promise<Principal> {
    const { authorization } = request.headers;
    const secret = authorization ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : sessionOf(request);
    if (!secret) throw new Problem(401, 'Send "Authorization: Bearer KEY", or sign in.');
    const principal = await this.limits.guarding(request, () =>
      this.credentials.identify(authorization ? 'key' : 'session', secret),
    );
    if (principal) return principal;
    throw new Problem(
      401,
      authorization ? 'This key is unknown or revoked.' : 'The session has ended. Sign in again.',
    );
  }

  /** A browser attaches the cookie by itself, so a change must come from Gatewatch's own pages. */
  private refuseOtherSites({ method, headers }: FastifyRequest): void {
    const { origin, host } = headers;
    if (method === 'GET' || method === 'HEAD' || origin === undefined) return;
    if ([this.address.origin, `http://${host}`, `https://${host}`].includes(origin)) return;
    throw new Problem(403, 'This call came from another site. Behind a proxy, set GATEWATCH_PUBLIC_URL.');
  }
}
