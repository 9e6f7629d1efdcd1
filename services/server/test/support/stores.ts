import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { ADMIN_KEY } from './api-client';

/** When set, tests run on this Postgres server, each in a database of its own, and not on PGlite. */
export const { TEST_DATABASE_URL } = process.env;

async function administer(statement) {
  const client = new pg.Client(TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Empty stores, as the environment variables that select them. */
export async function freshStores({ embedded = !TEST_DATABASE_URL } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-test-'));
  const database = `test_${randomUUID().replaceAll('-', '')}`;
  const env: Record<string, string> = {
    GATEWATCH_DATA_DIR: folder,
    GATEWATCH_ADMIN_KEY: ADMIN_KEY,
    PORT: '0',
  };
  if (!embedded) {
    await administer(`CREATE DATABASE ${database}`);
    env.DATABASE_URL = Object.assign(new URL(TEST_DATABASE_URL as string), { pathname: database }).href;
  }
  return {
    env,
    folder,
    async remove() {
      rmSync(folder, { recursive: true, force: true });
      if (!embedded) await administer(`DROP DATABASE ${database} WITH (FORCE)`);
    },
  };
}
