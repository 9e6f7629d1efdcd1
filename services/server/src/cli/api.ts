import { Agent, fetch, type RequestInit, type Response } from 'undici';
import { CommandError } from '../command-error';
import type { Endpoint } from './running-server';

// A rebuild or an export of a large log may take longer than any fixed limit.
const patient = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** How commands talk to a server. A refusal becomes a CommandError that carries the server's words. */
export class Api {
  constructor(readonly endpoint: Endpoint) {}

  async fetch(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const { url, key } = this.endpoint;
    const headers = { ...init.headers, authorization: `Bearer ${key}` };
    const response = await fetch(new URL(path, url), { ...init, headers, dispatcher: patient }).catch(() => {
      throw new CommandError(`Cannot reach Gatewatch at ${url}.`);
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => ({}))) as { detail?: string };
    throw new CommandError(problem.detail ?? `Gatewatch answered ${response.status}.`);
  }

  async call<Result>(method: string, path: string, body?: unknown): Promise<Result> {
    const response = await this.fetch(path, { method, body: JSON.stringify(body) });
    return (response.status === 204 ? undefined : await response.json()) as Result;
  }
}
