import type { Principal } from '@gatewatch/core/access/roles';
import { Body, Controller, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { Caller, Needs, Public } from '../http/route-rule';
import { Credentials } from './credentials';
import { Config } from '../config';
import { RateLimits } from './rate-limits';
import { sessionOf, setSession } from './session-cookie';

const signInSchema = z.strictObject({ secret: z.string().trim().max(1000) });

@Controller()
export class SessionController {
  constructor(
    private readonly credentials: Credentials,
    private readonly address: PublicAddress,
    private readonly limits: RateLimits,
    private readonly config: Config,
  ) {}

  @Get('v1/me')
  @Needs('session')
  me(@Caller() caller: Principal): Principal {
    return caller;
  }

  /** Answers 200 either way, so that a page can ask without an error in the console. */
  @Get('auth/session')
  @Public()
  async session(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    void reply.header('cache-control', 'no-store');
    const secret = sessionOf(request);
    return {
      principal: (secret && (await this.credentials.identify('session', secret))) || null,
      hasProvider: this.config.env.GATEWATCH_OIDC_ISSUER !== undefined,
    };
  }

  @Post('auth/sign-in')
  @HttpCode(204)
  @Public()
  async signIn(
    @Body({ schema: signInSchema }) { secret }: z.infer<typeof signInSchema>,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    const session = await this.limits.guarding(request, () => this.credentials.openSessionWith(secret));
    if (!session) {
      throw new Problem(
        401,
        'This key or link is unknown, used or expired. "gatewatch keys link" makes a new link.',
      );
    }
    setSession(reply, this.address, session);
  }

  @Post('auth/sign-out')
  @HttpCode(204)
  @Public()
  async signOut(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    const secret = sessionOf(request);
    if (secret) await this.credentials.closeSession(secret);
    setSession(reply, this.address);
  }
}
