import { armGate, realRefund } from './support/canaries';
import { serve } from './support/command';
import { reviewed } from './support/events';
import { eventually } from './support/eventually';
import { hasOwnPostgres, startClickHouseFront, startOwnPostgres } from './support/store-servers';
import { freshStores, TEST_DATABASE_URL } from './support/stores';

const START = '2026-03-02T09:00:00Z';
const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const card = { version: 'v1', content: 'words of a stranger' };

(TEST_DATABASE_URL && hasOwnPostgres ? describe : describe.skip)('with each role in its own process', () => {
  let postgres, clickHouse, stores, ingest, api, schedulers, all;
  const health = () =>
    Promise.all(
      [ingest, api, schedulers[0]].map(async (role) => {
        const { status, body } = await role.send('GET', '/healthz');
        return status === 200 ? body.status : status;
      }),
    );
  const healthy = () => eventually(async () => expect(await health()).toEqual(['ok', 'ok', 'ok']));

  beforeAll(async () => {
    [postgres, clickHouse, stores] = await Promise.all([
      startOwnPostgres(),
      startClickHouseFront(),
      freshStores({ embedded: true }),
    ]);
    const env = {
      ...stores.env,
      DATABASE_URL: postgres.url,
      CLICKHOUSE_URL: clickHouse.url,
      LOG_LEVEL: 'debug',
    };
    all = await Promise.all(
      ['ingest', 'api', 'scheduler', 'scheduler'].map((ROLES) => serve({ ...env, ROLES })),
    );
    [ingest, api, ...schedulers] = all;
    await healthy();
  });
  afterAll(async () => {
    await Promise.all(all?.map((server) => server.stop('SIGKILL')) ?? []);
    await Promise.all([postgres, clickHouse, stores].map((store) => store?.remove()));
  });

  test('two schedulers plant no more canaries than one', async () => {
    const events = async (batch) =>
      api.read('/v1/gates', { minPosition: (await ingest.events(batch)).position });
    await armGate({ ...api, events }, 'twice');
    await api.call('PATCH', '/v1/gates/twice/settings', { changes: { canaryShare: 0.1 } });

    // The first scheduler to plant is held up here until the other has had its tick too.
    await postgres.query(`
      CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(5.5); RETURN NULL; END';
      CREATE TRIGGER dawdle AFTER INSERT ON canaries EXECUTE FUNCTION dawdle()`);
    const now = new Date(Date.now() - 120_000).toISOString();
    const { position } = await ingest.events(
      Array.from({ length: 360 }, (_, n) => realRefund('twice', now, n, { reviewer: `p${n}` })).flat(),
    );
    await eventually(async () =>
      expect(
        await postgres.query(`SELECT 1 FROM canary_gates WHERE weighed_up_to >= ${position}`),
      ).toHaveLength(1),
    );
    // This waits for any second planting that is under way.
    await postgres.query(
      `SELECT pg_advisory_xact_lock(hashtext('gatewatch:ledger')); DROP TRIGGER dawdle ON canaries`,
    );

    // One in ten of 400 cards is 40; both schedulers at work would make it 80.
    const planted = await postgres.query('SELECT 1 FROM canaries');
    expect(planted.length).toBeGreaterThan(25);
    expect(planted.length).toBeLessThan(55);
  });

  test('with ClickHouse down, ingest goes on, the gates say since when, and the rollup catches up', async () => {
    await eventually(async () =>
      expect(
        await postgres.query('SELECT 1 FROM rollup_mark WHERE position = (SELECT max(position) FROM ledger)'),
      ).toHaveLength(1),
    );
    await clickHouse.kill();
    const before = Date.now();
    const { position } = await ingest.events(reviewed('down', 'r', START, { card }));
    const { freshness } = await api.get('/v1/gates');
    expect(freshness).toMatchObject({ logPosition: position, rollupPosition: null });
    expect(Date.parse(freshness.behindSince)).toBeGreaterThanOrEqual(before);
    expect((await api.send('GET', '/v1/metrics?gate=twice')).status).toBe(503);
    expect(await health()).toEqual(['ok', 'degraded', 503]);

    await clickHouse.start();
    expect(await api.metrics({ gate: 'down', minPosition: position, ...MARCH })).toMatchObject([
      { requests: 1 },
    ]);
    await healthy();
  });

  test('a ClickHouse that hangs counts as down', async () => {
    clickHouse.signal('SIGSTOP');
    const [{ freshness }, states] = await Promise.all([api.get('/v1/gates'), health()]);
    clickHouse.signal('SIGCONT');
    expect([freshness.rollupPosition, states]).toEqual([null, ['ok', 'degraded', 503]]);
  });

  test('with Postgres down, callers get 503, and every process outlives it', async () => {
    const events = reviewed('outage', 'r', START, { card });
    await postgres.kill();
    const { status, headers } = await ingest.send('POST', '/v1/events', events);
    expect([status, headers.get('retry-after')]).toEqual([503, '1']);
    expect(await health()).toEqual([503, 503, 503]);
    await postgres.start();
    await healthy();
    expect(await ingest.events(events)).toMatchObject({ accepted: 3 });
  });

  test("a write that Postgres refuses as disk_full is a 503, and the process isn't ready", async () => {
    await postgres.query(`
      CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE disk_full USING MESSAGE = 'no room for "${card.content}"'; END $$;
      CREATE TRIGGER refuse BEFORE INSERT ON ledger FOR EACH ROW EXECUTE FUNCTION refuse()`);
    expect((await ingest.send('POST', '/v1/events', reviewed('full', 'r', START, { card }))).status).toBe(
      503,
    );
    expect((await ingest.send('GET', '/healthz')).body.detail).toBe("Postgres's disk is full.");

    await postgres.query(`CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN RETURN NEW.body::integer; END'`);
    const quoted = reviewed('full', 'r', START, { card }).slice(1);
    expect((await ingest.send('POST', '/v1/events', quoted)).status).toBe(500);
  });

  test('through all of that, logs are JSON lines without a secret or a card', () => {
    const logs = all.map(({ output }) => output.stderr).join('');
    const messages = logs
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg);
    expect(messages).toEqual(
      expect.arrayContaining(['a call failed', 'the rollup failed; it will keep trying']),
    );
    expect(logs + all.map(({ output }) => output.stdout)).not.toMatch(
      /-password|test-admin-key|gw_|stranger/,
    );
  });
});
