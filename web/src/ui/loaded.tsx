import type { ReactNode } from 'react';
import { UNREACHABLE } from '../api/client';
import type { Loading } from '../api/use-api';

export function Empty({ children, height }: { children: ReactNode; height?: number }) {
  return (
    <div className="placeholder" style={{ minHeight: height }}>
      <p>{children}</p>
    </div>
  );
}

export function Failure({ error, retry, height }: { error: Error; retry: () => unknown; height?: number }) {
  return (
    <div className="placeholder" style={{ minHeight: height }} role="alert">
      <p>{error.message}</p>
      <div>
        <button onClick={() => retry()}>Try again</button>
      </div>
    </div>
  );
}

interface LoadedProps<Data> {
  from: Loading<Data>;
  /** Held while loading, so that the page does not jump. */
  height?: number;
  children: (data: Data) => ReactNode;
}

/**
 * Draws its children once the data is there, and says what is happening until then. While the server cannot be
 * reached they stay, with whatever was typed into them, and the shell says how old they are.
 */
export function Loaded<Data>({ from, height = 120, children }: LoadedProps<Data>) {
  const kept = from.data !== undefined && from.error?.status === UNREACHABLE;
  if (from.error && !kept) return <Failure error={from.error} retry={from.mutate} height={height} />;
  if (from.data !== undefined) return children(from.data);
  return (
    <div className="placeholder" style={{ minHeight: height }} role="status" data-loading>
      Loading…
    </div>
  );
}
