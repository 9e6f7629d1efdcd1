import { serve } from '../../services/server/test/support/command';
import { freshStores } from '../../services/server/test/support/stores';
import { bodies, type Shape } from './traffic';

export type BenchServer = Awaited<ReturnType<typeof serve>> & { env: Record<string, string> };

/** Runs `work` against the built server, in its own process, on empty stores. Embedded unless told otherwise. */
export async function withServer<Result>(
  work: (server: BenchServer) => Promise<Result>,
  { embedded = true } = {},
): Promise<Result> {
  const stores = await freshStores({ embedded });
  const server = await serve(stores.env);
  try {
    return await work({ ...server, env: stores.env });
  } finally {
    await server.stop();
    await stores.remove();
  }
}

/** Posts simulated traffic in batches, and waits until it can be queried. */
export async function load(server: BenchServer, shape: Shape): Promise<void> {
  const queue = bodies(shape, Math.min(2000, Math.ceil(4e6 / (shape.cardBytes ?? 650))));
  const sender = async () => {
    for (const body of queue) await server.post('/v1/events', body);
  };
  await Promise.all([sender(), sender()]);
  await server.rolledUp();
}
