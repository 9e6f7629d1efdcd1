import { FindingsTracker } from '../src/findings/findings-tracker';
import { serve } from './support/command';
import { reviewed, story } from './support/events';
import { freshStores } from './support/stores';
import { useServer } from './support/test-server';

const server = useServer();
const recently = new Date(Date.now() - 3_600_000).toISOString();

describe('Prometheus', () => {
  beforeAll(async () => {
    await server.events([
      ...reviewed('shop', 'a', recently, { reviewer: 'zelda' }),
      ...reviewed('shop', 'b', recently, { reviewer: 'zelda', outcome: 'reject' }),
      ...reviewed('say "hi"', 'c', recently),
      ...story('shop', 'twice', recently, ['requested', 0], ['executed', 1], ['executed', 2]),
    ]);
    await server.metrics({ reviewer: 'zelda' });
    await server.app.get(FindingsTracker).track('shop');
  });

  test('gives the service and each gate, names nobody, and leaves out what is unknown', async () => {
    const text = await server.get('/metrics');
    const { findings } = await server.get('/v1/findings', { gate: 'shop' });
    const problems = findings.filter(({ level }) => level === 'problem');
    expect(problems).not.toEqual([]);
    const expected = [
      'gatewatch_gate_ratio{gate="shop",measure="approval"} 0.5',
      'gatewatch_gate_ratio_cases{gate="shop",measure="catch"} 0',
      'gatewatch_gate_read_seconds{gate="shop",percentile="50"} 20',
      'gatewatch_gate_decisions{gate="say \\"hi\\""} 1',
      'gatewatch_http_request_duration_seconds_count{method="POST",route="/v1/events",status="200"} 1',
      `gatewatch_gate_open_findings{gate="shop",level="problem"} ${problems.length}`,
      'gatewatch_clickhouse_up 1',
    ];
    expect(expected.filter((line) => !text.includes(`\n${line}\n`))).toEqual([]);
    expect(text).not.toMatch(/zelda|gatewatch_gate_ratio\{gate="shop",measure="catch"/);
  });

  test('needs a key, and tells a key for one gate nothing of the others', async () => {
    expect((await server.withKey('').send('GET', '/metrics')).status).toBe(401);
    const text = await (await server.as('auditor', { gates: ['shop'] })).get('/metrics');
    expect(text).toContain('gatewatch_gate_decisions{gate="shop"} 2');
    expect(text).not.toMatch(/say|gatewatch_log_entries/);
  });

  test('is served by a process that only ingests', async () => {
    const stores = await freshStores();
    const ingest = await serve({ ...stores.env, ROLES: 'ingest' });
    try {
      const { position } = await ingest.events(reviewed('shop', 'a', recently));
      const text = await ingest.get('/metrics');
      expect(text).toContain(`gatewatch_log_entries ${position}`);
      expect(text).not.toContain('clickhouse');
    } finally {
      await ingest.stop();
      await stores.remove();
    }
  });
});

describe('OpenAPI', () => {
  test('has each route once, with its parameters and the roles that may call it', async () => {
    const { paths } = await server.get('/v1/openapi.json');
    const fastify = server.app.getHttpAdapter().getInstance();
    const operations = Object.entries(paths).flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ ...operation, method, path })),
    );
    for (const { method, path, parameters, security, 'x-roles': roles } of operations) {
      expect(fastify.hasRoute({ method: method.toUpperCase(), url: path.replace(/\{(\w+)\}/g, ':$1') })).toBe(
        true,
      );
      const inPath = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`);
      expect(inPath.sort()).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
      expect(roles.length > 0).toBe(security.length > 0);
    }
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
    expect(paths['/v1/events'].post['x-roles']).toEqual(['admin', 'gate']);
    expect(paths['/healthz'].get.security).toEqual([]);
    expect(paths['/v1/metrics'].get.parameters.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['gate', 'by']),
    );
    expect(paths['/v1/keys'].post.requestBody.content['application/json'].schema.required).toContain('name');
  });

  test('has the schemas of what a gate sends', async () => {
    const { Event, Decision } = (await server.get('/v1/openapi.json')).components.schemas;
    expect(Event.oneOf.map(({ properties }) => properties.type.enum[0])).toContain('tallied');
    expect(Decision.required).toEqual(['gate', 'requestId', 'action', 'outcome', 'decidedAt']);
  });
});
