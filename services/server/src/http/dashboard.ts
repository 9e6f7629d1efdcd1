import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { installed } from '../install-paths';

/** Lets a page run its own scripts and load nothing from elsewhere. A card's frame inherits this too. */
function contentPolicyOf(page: string): string {
  const inlineScripts = [...readFileSync(page, 'utf8').matchAll(/<script[^>]*>([^<].*?)<\/script>/gs)];
  const hashes = inlineScripts.map(
    ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return [
    "default-src 'none'",
    `script-src 'self' ${hashes.join(' ')}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Serves the static export of web/. It holds no data, so it needs no key. */
export async function serveDashboard(fastify: FastifyInstance): Promise<void> {
  await fastify.register(async (pages) => {
    pages.addHook('onRoute', (route) => {
      route.config = { ...route.config, needs: 'nothing' };
    });
    await pages.register(fastifyStatic, {
      root: installed('web/out'),
      redirect: true,
      cacheControl: false,
      decorateReply: false,
      setHeaders(reply, file) {
        const immutable = /[\\/]_next[\\/]static[\\/]/.test(file);
        void reply.header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'no-cache');
        void reply.header('x-content-type-options', 'nosniff').header('referrer-policy', 'same-origin');
        if (file.endsWith('.html')) void reply.header('content-security-policy', contentPolicyOf(file));
      },
    });
  });
}
