import type { Permission, Principal } from '@gatewatch/core/access/roles';
import { createParamDecorator } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';

export interface RouteRule {
  /** Any one of these admits the caller. A route without a rule admits nobody. */
  needs: Permission[] | 'nothing';
  /** Hand the route its body as bytes, up to this many once unpacked, rather than as JSON. */
  rawBodyLimit?: number;
  /** Hand the route its body as an unread stream. The route sets its own limit. */
  streamsBody?: boolean;
}

declare module 'fastify' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface FastifyContextConfig extends Partial<RouteRule> {}
  interface FastifyRequest {
    principal: Principal;
  }
}

/** Who may call a route. A `gate` in its path or query must also be within the caller's reach. */
export const Needs = (needs: Permission | Permission[], options: Omit<RouteRule, 'needs'> = {}) =>
  RouteConfig({ needs: [needs].flat(), ...options } satisfies RouteRule);

export const Public = () => RouteConfig({ needs: 'nothing' } satisfies RouteRule);

export const Caller = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().principal,
);
