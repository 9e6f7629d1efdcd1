import type { Fault } from '@gatewatch/core/events/faults';
import { GatewatchError } from './gatewatch-error';

/** A reply from Gatewatch that is not a success. */
export class Declined extends GatewatchError {
  constructor(
    readonly status: number,
    readonly problem: { detail?: string; errors?: Fault[] },
    readonly retryAfterMs: number,
  ) {
    super(
      status === 429 || status >= 500 ? 'unavailable' : 'refused',
      `Gatewatch answered ${status}. ${problem.detail ?? 'Check that the URL is that of a Gatewatch server.'}`,
    );
  }
}

/** Calls Gatewatch. Every call ends within its time limit, and fails with a GatewatchError. */
export class Connection {
  private readonly url: string;
  private readonly inFlight = new Set<AbortController>();
  private closed = false;

  constructor(
    url: string,
    private readonly key: string,
  ) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new GatewatchError('misuse', 'url must be an address such as http://127.0.0.1:4700.');
    if (!/^[!-~]+$/.test(key))
      throw new GatewatchError('misuse', 'key must be a Gatewatch key, with no spaces or line breaks.');
    this.url = url.replace(/\/+$/, '');
  }

  /** Posts `body`, or without one gets. */
  async call<Reply>(
    path: string,
    timeoutMs: number,
    body?: string,
    type = 'application/json',
  ): Promise<Reply> {
    if (this.closed) throw new GatewatchError('misuse', 'This Gate has been closed.');
    const call = new AbortController();
    const limit = setTimeout(() => call.abort(new Error(`waited ${timeoutMs} ms`)), timeoutMs);
    this.inFlight.add(call);
    try {
      const response = await fetch(this.url + path, {
        method: body === undefined ? 'GET' : 'POST',
        headers: { authorization: `Bearer ${this.key}`, ...(body && { 'content-type': type }) },
        body,
        redirect: 'manual',
        signal: call.signal,
      });
      const text = await response.text();
      if (response.ok) return JSON.parse(text || '{}') as Reply;
      const isProblem = response.headers.get('content-type')?.includes('problem+json');
      const retryAfterMs = Number(response.headers.get('retry-after')) * 1000 || 0;
      throw new Declined(response.status, isProblem ? JSON.parse(text) : {}, retryAfterMs);
    } catch (cause) {
      if (cause instanceof Declined) throw cause;
      const { message } = ((cause as Error).cause ?? cause) as Error;
      throw new GatewatchError('unavailable', `No answer from Gatewatch at ${this.url}: ${message}`, {
        cause,
      });
    } finally {
      clearTimeout(limit);
      this.inFlight.delete(call);
    }
  }

  /** Gives up on every call, so that a Gatewatch that hangs cannot keep the process alive. */
  close(): void {
    this.closed = true;
    for (const call of this.inFlight) call.abort(new Error('the gate was closed'));
  }
}
