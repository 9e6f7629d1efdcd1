import { Controller, Get, Req, Res } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as oidc from 'openid-client';
import { Config } from '../config';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { Public } from '../http/route-rule';
import { Log } from '../log';
import { Credentials } from './credentials';
import { setSession } from './session-cookie';

const COOKIE = 'gatewatch_oidc';
const CALLBACK = '/auth/oidc/callback';
const ATTEMPT_SECONDS = 600;

interface Attempt {
  pkceCodeVerifier: string;
  expectedState: string;
  expectedNonce: string;
  /** The page to come back to. */
  page: string;
}

/** Signs a person in through the company's identity provider. Only those whom an admin has added get in. */
@Controller('auth/oidc')
export class OidcController {
  private provider: oidc.Configuration | undefined;

  constructor(
    private readonly config: Config,
    private readonly credentials: Credentials,
    private readonly address: PublicAddress,
    private readonly log: Log,
  ) {}

  @Get('start')
  @Public()
  async start(
    @Req() request: FastifyRequest<{ Querystring: { page?: string } }>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.redirect(reply, async () => {
      const attempt: Attempt = {
        pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
        expectedState: oidc.randomState(),
        expectedNonce: oidc.randomNonce(),
        page: String(request.query.page ?? '/').slice(0, 1000),
      };
      const url = oidc.buildAuthorizationUrl(await this.discover(), {
        redirect_uri: this.address.link(CALLBACK),
        scope: 'openid email',
        state: attempt.expectedState,
        nonce: attempt.expectedNonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(attempt.pkceCodeVerifier),
        code_challenge_method: 'S256',
      });
      this.remember(reply, JSON.stringify(attempt));
      return url.href;
    });
  }

  @Get('callback')
  @Public()
  async callback(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    await this.redirect(reply, async () => {
      const remembered = parseCookie(request.headers.cookie ?? '')[COOKIE];
      if (!remembered) return '/sign-in/?refused=expired';
      this.remember(reply, '');
      const { page, pkceCodeVerifier, expectedState, expectedNonce } = JSON.parse(remembered) as Attempt;
      const provider = await this.discover();
      const checks = { pkceCodeVerifier, expectedState, expectedNonce };
      const tokens = await oidc.authorizationCodeGrant(
        provider,
        new URL(this.address.link(request.url)),
        checks,
      );
      const claims = tokens.claims() as oidc.IDToken;
      const { email, email_verified } = claims.email
        ? claims
        : await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub);
      if (typeof email !== 'string' || email_verified !== true) return '/sign-in/?refused=unverified';
      const session = await this.credentials.openSessionAs(email);
      if (!session) return '/sign-in/?refused=stranger';
      setSession(reply, this.address, session);
      const target = new URL(page, this.address.origin);
      return target.origin === this.address.origin ? target.href : '/';
    });
  }

  private async redirect(reply: FastifyReply, destination: () => Promise<string>): Promise<void> {
    if (!this.config.env.GATEWATCH_OIDC_ISSUER)
      throw new Problem(404, 'No identity provider is set. See GATEWATCH_OIDC_ISSUER.');
    const url = await destination().catch((error: unknown) => {
      this.log.failure('signing in through the identity provider failed', error);
      return '/sign-in/?refused=provider';
    });
    await reply.header('cache-control', 'no-store').redirect(url, 303);
  }

  /** Lax, because it has to come back with the provider's redirect. */
  private remember(reply: FastifyReply, value: string): void {
    const secure = this.address.origin.startsWith('https:');
    const maxAge = value ? ATTEMPT_SECONDS : 0;
    void reply.header(
      'set-cookie',
      stringifySetCookie({
        name: COOKIE,
        value,
        path: CALLBACK,
        httpOnly: true,
        sameSite: 'lax',
        secure,
        maxAge,
      }),
    );
  }

  private async discover(): Promise<oidc.Configuration> {
    const {
      GATEWATCH_OIDC_ISSUER: issuer = '',
      GATEWATCH_OIDC_CLIENT_ID: id = '',
      GATEWATCH_OIDC_CLIENT_SECRET: secret,
    } = this.config.env;
    const execute = issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
    this.provider ??= await oidc.discovery(
      new URL(issuer),
      id,
      undefined,
      secret ? oidc.ClientSecretBasic(secret) : oidc.None(),
      { execute },
    );
    return this.provider;
  }
}
