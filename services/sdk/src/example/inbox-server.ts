import { createServer, type IncomingMessage, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import { FormError } from './decision-form';
import type { Html } from './html';
import type { Inbox } from './inbox';
import { type Frame, page } from './views';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const MOST_FORM_BYTES = 64 * 1024;
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const STEPS = new Map<string, 'decide' | 'approveAll' | 'dispute'>([
  ['/decide', 'decide'],
  ['/approve-all', 'approveAll'],
  ['/dispute', 'dispute'],
]);
const EVERY_REPLY = {
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
};

export const reply = (status: number, body: string, type = 'text/plain'): Reply => ({
  status,
  headers: { 'content-type': `${type}; charset=utf-8` },
  body,
});

/** The inbox has no sign-in, so it answers only its own pages, under a loopback name. */
function refusalOf({ method, headers }: IncomingMessage): Reply | undefined {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return reply(403, 'Open the inbox at 127.0.0.1 or localhost.');
  if (method !== 'POST') return undefined;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    return reply(403, 'The inbox takes forms from its own pages only.');
  return Number(headers['content-length']) <= MOST_FORM_BYTES
    ? undefined
    : reply(413, 'A form must state its length, and be at most 64 KiB.');
}

export function inboxServer(inbox: Inbox, frame: Frame, assets: Map<string, Reply>): Server {
  const framed = (content: Html, problem?: string) =>
    reply(problem ? 422 : 200, page({ ...frame, problem }, content).source, 'text/html');

  async function answer(request: IncomingMessage): Promise<Reply> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    const isPost = request.method === 'POST';
    const form = isPost ? new URLSearchParams(await text(request)) : searchParams;
    const step = STEPS.get(pathname);
    try {
      if (isPost && step) {
        const ids = (await inbox[step](form)).map((id) => ['id', id]);
        return { status: 303, headers: { location: `/outcome?${new URLSearchParams(ids)}` }, body: '' };
      }
      if (pathname === '/') return framed(await inbox.show(form.get('id')));
      if (pathname === '/outcome') return framed(await inbox.outcomes(form.getAll('id')));
      return assets.get(pathname) ?? reply(404, 'There is no such page. The inbox is at /.');
    } catch (error) {
      if (!(error instanceof FormError)) throw error;
      const again = step === 'dispute' ? inbox.outcomes(form.getAll('id')) : inbox.show(form.get('id'));
      return framed(await again, error.message);
    }
  }

  return createServer(async (request, response) => {
    const { status, headers, body } =
      refusalOf(request) ?? (await answer(request).catch((error: Error) => reply(500, error.message)));
    response.writeHead(status, { ...EVERY_REPLY, ...headers }).end(body);
  });
}
