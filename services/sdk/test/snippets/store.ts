import type { PermitStore } from '@gatewatch/sdk';

interface Pool {
  query(sql: string, values?: unknown[]): Promise<{ rows: { value?: string }[] }>;
}

export async function postgresStore(pool: Pool) {
  // <manual>
  await pool.query('CREATE TABLE IF NOT EXISTS permits (key text PRIMARY KEY, value text NOT NULL)');

  const store: PermitStore = {
    async add(key, value) {
      const insert = 'INSERT INTO permits VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING key';
      return (await pool.query(insert, [key, value])).rows.length === 1;
    },
    get: async (key) => (await pool.query('SELECT value FROM permits WHERE key = $1', [key])).rows[0]?.value,
  };
  // </manual>
  return store;
}
