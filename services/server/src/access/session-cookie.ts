import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { PublicAddress } from '../http/public-address';
import { LIFETIME } from './credentials';

const NAME = 'gatewatch_session';

export const sessionOf = ({ headers }: FastifyRequest): string | undefined =>
  parseCookie(headers.cookie ?? '')[NAME];

/** Without a secret, the cookie is removed. */
export function setSession(reply: FastifyReply, address: PublicAddress, secret?: string): void {
  const cookie = stringifySetCookie({
    name: NAME,
    value: secret ?? '',
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: address.origin.startsWith('https:'),
    maxAge: secret ? LIFETIME.session / 1000 : 0,
  });
  void reply.header('set-cookie', cookie);
}
