import type { Fault } from '@gatewatch/core/events/faults';

export type Query = Record<string, string | number | boolean | null | undefined>;

/** The status of an ApiError when no answer came. */
export const UNREACHABLE = 0;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly faults: Fault[] = [],
  ) {
    super(detail);
  }
}

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(
    ([, value]) => value !== undefined && value !== null && value !== '',
  );
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

/** `/v1/gates/GATE/...`, with every segment escaped. */
export const gatePath = (gate: string, ...segments: string[]): string =>
  `/v1/gates/${[gate, ...segments].map(encodeURIComponent).join('/')}`;

/** Sends JSON, or a Blob as it is. A refusal is thrown as an ApiError with the server's words. */
export async function call<Result = unknown>(method: string, url: string, body?: unknown): Promise<Result> {
  const response = await fetch(url, {
    method,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(UNREACHABLE, 'Gatewatch cannot be reached. Check that the server is running.');
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Result;
  const problem = (await response.json().catch(() => ({}))) as { detail?: string; errors?: Fault[] };
  throw new ApiError(
    response.status,
    problem.detail ?? `The server answered ${response.status}.`,
    problem.errors,
  );
}
