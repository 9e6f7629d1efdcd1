// The baseline for ingest: Fastify and one INSERT a call, with no validation, hashing or rollup.
import Fastify from 'fastify';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 20 });
await pool.query('CREATE TABLE events (position bigserial PRIMARY KEY, body jsonb NOT NULL)');

const ONE = 'INSERT INTO events (body) VALUES ($1)';
const MANY = 'INSERT INTO events (body) SELECT jsonb_array_elements($1)';

const app = Fastify({ bodyLimit: 2 ** 24 });
app.post('/v1/events', async ({ body }) => {
  const { rowCount } = await pool.query(Array.isArray(body) ? MANY : ONE, [JSON.stringify(body)]);
  return { accepted: rowCount };
});
console.log(await app.listen({ host: '127.0.0.1', port: 0 }));
