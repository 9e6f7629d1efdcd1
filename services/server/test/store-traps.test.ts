import { Config } from '../src/config';
import { Log } from '../src/log';
import { ClickHouse } from '../src/stores/clickhouse';
import { migrate } from '../src/stores/clickhouse-migrations';
import { ClickHouseWriter } from '../src/stores/clickhouse-writer';
import { Postgres } from '../src/stores/postgres';
import { UpkeepJob } from '../src/stores/upkeep.job';
import { Jobs } from '../src/stores/jobs';
import { freshStores, TEST_DATABASE_URL } from './support/stores';

let stores, log, postgres, clickHouse, writer;

beforeAll(async () => {
  stores = await freshStores({ embedded: true });
  const config = new Config(stores.env);
  log = new Log(config);
  postgres = await Postgres.open(config, log);
  clickHouse = new ClickHouse(config, postgres);
  writer = new ClickHouseWriter(clickHouse, postgres);
});
afterAll(async () => {
  await clickHouse.close();
  await postgres.close();
  await stores.remove();
});

describe('chdb', () => {
  test('no setting stays on a connection, so a deduplication token drops no later insert', async () => {
    const { writer: connection } = await clickHouse.connect();
    const changed = async () =>
      (
        await connection.query({
          query: 'SELECT name, value FROM system.settings WHERE changed',
          format: 'CSV',
        })
      ).text();
    const before = await changed();
    await writer.command(
      'CREATE TABLE twice (n UInt8) ENGINE = MergeTree ORDER BY n SETTINGS non_replicated_deduplication_window = 9',
    );
    await writer.command("INSERT INTO twice SETTINGS insert_deduplication_token = 'once' VALUES (1)");
    await writer.insert('twice', [{ n: 2 }]);
    expect(await clickHouse.query('SELECT n FROM twice ORDER BY n')).toEqual([{ n: 1 }, { n: 2 }]);
    expect(await changed()).toBe(before);
    expect(before).not.toMatch(/deduplicat|quorum/);
  });

  test('reads have their own connection, to the database that writes go to', async () => {
    const ended: string[] = [];
    await Promise.all([
      writer
        .command('CREATE TABLE slow ENGINE = Memory AS SELECT sleep(1.5) AS slept')
        .then(() => ended.push('write')),
      clickHouse.query('SELECT count() FROM facts').then(() => ended.push('read')),
    ]);
    expect(ended).toEqual(['read', 'write']);
  });

  test('every table of the rollup syncs its inserts', async () => {
    const tables = await clickHouse.query(
      `SELECT name, engine_full LIKE '%fsync_after_insert = 1%' AS synced FROM system.tables
       WHERE database = currentDatabase() AND engine LIKE '%MergeTree' AND name NOT IN ('migrations', 'twice')`,
    );
    expect(tables.length).toBeGreaterThanOrEqual(4);
    expect(tables.filter(({ synced }) => !synced)).toEqual([]);
  });
});

test('in a Replicated database every table gets a replicated engine, in statements that ClickHouse can parse', async () => {
  const statements: string[] = [];
  const recorder = {
    query: async ({ query }) => ({
      json: async () => (query.includes('system.databases') ? [{ name: 'Replicated' }] : []),
    }),
    command: async ({ query }) => statements.push(query),
    insert: async () => undefined,
  };
  await migrate(recorder as never);
  const tables = statements.filter((statement) => statement.includes('CREATE TABLE'));
  expect(tables.length).toBeGreaterThanOrEqual(5);
  for (const statement of tables) {
    const [{ parsed }] = await clickHouse.query(
      'SELECT formatQuerySingleLine({statement:String}) AS parsed',
      { statement },
    );
    expect(parsed).toMatch(/ENGINE = Replicated\w*MergeTree/);
    if (!parsed.includes('migrations')) expect(parsed).toContain('replicated_deduplication_window = 0');
  }
});

describe('PGlite', () => {
  test('callers at the same time each get their own result', async () => {
    const numbers = Array.from({ length: 200 }, (_, n) => n);
    const answers = await Promise.all(
      numbers.map((n) => postgres.query(`SELECT $1::int + ${n} AS sum`, [n])),
    );
    expect(answers).toEqual(numbers.map((n) => [{ sum: 2 * n }]));
  });

  test('an SQL error is no crash', async () => {
    await postgres.query('CREATE TEMPORARY TABLE witness ()');
    await expect(postgres.query('SELECT 1 / 0')).rejects.toThrow('division by zero');
    expect(await postgres.query('SELECT FROM witness')).toEqual([]);
  });

  test('upkeep analyses tables and bounds the write-ahead log, as no background worker does', async () => {
    const upkeep = new UpkeepJob(postgres, new Jobs(postgres, log));
    const redo = () => postgres.query('SELECT redo_lsn FROM pg_control_checkpoint()');
    await postgres.query('CREATE TABLE grown AS SELECT generate_series(1, 1000) AS n');
    await upkeep.vacuum();
    expect(await postgres.query("SELECT reltuples FROM pg_class WHERE relname = 'grown'")).toEqual([
      { reltuples: 1000 },
    ]);

    const before = await redo();
    await postgres.query(
      "SELECT pg_logical_emit_message(true, '', repeat('x', 1 << 20)) FROM generate_series(1, 130)",
    );
    await upkeep.checkpoint();
    expect(await redo()).not.toEqual(before);
  });
});

(TEST_DATABASE_URL ? test : test.skip)(
  'a job whose lock went with its connection writes no more to ClickHouse',
  async () => {
    const server = await freshStores();
    const shared = await Postgres.open(new Config(server.env), new Log(new Config({ LOG_LEVEL: 'silent' })));
    const job = shared.exclusively('rollup', async () => {
      await shared.query(`SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
      await new ClickHouseWriter(clickHouse, shared).insert('migrations', [{ name: 'unlocked' }]);
    });
    await expect(job).rejects.toThrow();
    await shared.close();
    await server.remove();
    expect(await clickHouse.query("SELECT name FROM migrations WHERE name = 'unlocked'")).toEqual([]);
  },
);
