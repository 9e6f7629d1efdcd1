import useSWR, { mutate, type SWRResponse } from 'swr';
import { type ApiError, call, type Query, UNREACHABLE, withQuery } from './client';

export type Loading<Data> = SWRResponse<Data, ApiError>;

const REFRESH_MS = 20_000;

/** Reads an endpoint and keeps it fresh. A null path reads nothing. */
export function useApi<Data>(path: string | null, query?: Query): Loading<Data> {
  return useSWR<Data, ApiError>(path && withQuery(path, query), (url: string) => call<Data>('GET', url), {
    refreshInterval: REFRESH_MS,
    shouldRetryOnError: ({ status }) => status === UNREACHABLE || status >= 500,
  });
}

/** Reads again whatever is on screen, which stays there meanwhile. */
export const reload = (): Promise<unknown> => mutate(() => true);

/** Makes a change, then reloads whatever is on screen once the numbers include it. */
export async function change<Result = unknown>(method: string, url: string, body?: unknown): Promise<Result> {
  const result = await call<Result>(method, url, body);
  const position = (result as { position?: number } | undefined)?.position;
  if (position) await call('GET', withQuery('/v1/gates', { minPosition: position })).catch(() => undefined);
  await reload();
  return result;
}
