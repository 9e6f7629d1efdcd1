import { Clock } from '../../src/clock';
import { Config } from '../../src/config';
import { startServer } from '../../src/start-server';
import { apiClient } from './api-client';
import { freshStores } from './stores';

/** Tells the real time until it is set, and then stands still. */
export class TestClock extends Clock {
  private time;

  set(time) {
    this.time = new Date(time).getTime();
  }

  advance(milliseconds) {
    this.time = this.now() + milliseconds;
  }

  override now() {
    return this.time ?? Date.now();
  }
}

/** The whole server in this process, on real and empty stores. chdb allows one at a time in a process. */
export async function startTestServer(env = {}) {
  const stores = await freshStores();
  const clock = new TestClock();
  const server = await startServer(new Config({ ...stores.env, ...env }), clock);
  server.announceReady();
  return {
    ...apiClient(server.url),
    app: server.app,
    clock,
    env: stores.env,
    async close() {
      await server.close();
      await stores.remove();
    },
  };
}

/** One server for all the tests of a file. Give each test a gate of its own. */
export function useServer(env = {}) {
  const server = {} as Awaited<ReturnType<typeof startTestServer>>;
  beforeAll(async () => Object.assign(server, await startTestServer(env)));
  afterAll(() => server.close?.());
  return server;
}
