// FAULT_KILLS=50 gives the long form, and FAULT_SEED another order.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ADMIN_KEY } from './support/api-client';
import { gatewatch, serve } from './support/command';
import { reviewed } from './support/events';
import { eventually } from './support/eventually';
import { hasOwnPostgres, startClickHouseFront, startOwnPostgres } from './support/store-servers';
import { freshStores, TEST_DATABASE_URL } from './support/stores';

const { FAULT_KILLS, FAULT_SEED = '1' } = process.env;
const KILLS_EACH = Number(FAULT_KILLS ?? 1);
const CALLERS = 4;
const DAYS = { gate: 'faults', from: '2026-03-01', to: '2026-03-31' };
const wanted = FAULT_KILLS || (TEST_DATABASE_URL && hasOwnPostgres);

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function startProcess(env) {
  const running = {
    server: undefined as unknown as Awaited<ReturnType<typeof serve>>,
    // It cannot start while Postgres is down, so it is started again, as a supervisor would.
    start: async () => void (running.server = await eventually(() => serve(env))),
    kill: async () => expect(await running.server.stop('SIGKILL')).toMatchObject({ code: null }),
  };
  await running.start();
  cleanUps.push(() => running.server.stop('SIGKILL'));
  return running;
}

(wanted ? test : test.skip)(
  `with each process and store killed ${KILLS_EACH} times under load, every acknowledged event counts once`,
  async () => {
    const [postgres, clickHouse, stores] = await Promise.all([
      startOwnPostgres(),
      startClickHouseFront(),
      freshStores({ embedded: true }),
    ]);
    cleanUps.push(stores.remove, postgres.remove, clickHouse.remove);
    const env = { ...stores.env, DATABASE_URL: postgres.url, CLICKHOUSE_URL: clickHouse.url };
    const processes = await Promise.all(
      ['ingest', 'ingest', 'api,scheduler'].map((ROLES) => startProcess({ ...env, ROLES })),
    );
    const [first, second, api] = processes;
    const checkpoint = `${stores.folder}/checkpoint`;
    const verify = (...options) =>
      gatewatch(['verify', ...options], { GATEWATCH_URL: api.server.url, GATEWATCH_KEY: ADMIN_KEY });
    expect((await verify('--save', checkpoint)).code).toBe(0);

    // A call is repeated until it is acknowledged and never after, so a lost event stays lost.
    let requests = 0;
    let loading = true;
    const statuses: Record<string, number> = {};
    const load = Array.from({ length: CALLERS }, async (_, caller) => {
      for (let attempt = caller; loading;) {
        const start = `2026-03-1${requests % 7}T09:00:00Z`;
        const events = [1, 2].flatMap(() => reviewed('faults', `r${requests++}`, start));
        for (let status; status !== 200; await sleep(25)) {
          const { server } = attempt++ % 2 ? first : second;
          ({ status } = await server
            .send('POST', '/v1/events', events)
            .catch(() => ({ status: 'no answer' })));
          statuses[status] = (statuses[status] ?? 0) + 1;
        }
      }
    });
    cleanUps.push(() => (loading = false));

    // Each round kills everything once, at moments of its own, so the outages overlap in ever other ways.
    const victims = [...processes, postgres, clickHouse];
    const moments = fc.array(fc.noBias(fc.integer({ min: 100, max: 1500 })), { minLength: 5, maxLength: 5 });
    for (const delays of fc.sample(moments, { seed: Number(FAULT_SEED), numRuns: KILLS_EACH })) {
      await Promise.all(
        victims.map(async (victim, index) => {
          await sleep(delays[index]);
          await victim.kill();
          await victim.start();
        }),
      );
    }
    loading = false;
    await Promise.all(load);

    const [log] = await postgres.query(
      `SELECT count(*)::int AS entries, max(position)::int AS last, count(*) FILTER (WHERE source = 'api')::int AS events FROM ledger`,
    );
    expect(log).toEqual({ entries: log.last, last: log.last, events: 3 * requests });
    expect(['200', '503', 'no answer']).toEqual(expect.arrayContaining(Object.keys(statuses)));
    const counted = [{ requests, decisions: requests }];
    expect(await api.server.metrics({ ...DAYS, minPosition: log.last })).toMatchObject(counted);
    await eventually(async () =>
      expect(await clickHouse.query('SELECT sum(requests), sum(decisions) FROM daily')).toBe(
        `${requests},${requests}`,
      ),
    );
    expect(await verify('--checkpoint', checkpoint)).toMatchObject({ code: 0, stderr: '' });
    if (FAULT_KILLS) console.log(JSON.stringify({ kills: KILLS_EACH * victims.length, ...log, statuses }));
  },
  120_000 + KILLS_EACH * 60_000,
);
