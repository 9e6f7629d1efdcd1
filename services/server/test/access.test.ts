import { may, ROLES } from '@gatewatch/core/access/roles';
import { DAY } from '@gatewatch/core/time/calendar';
import { RequestMethod } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { Postgres } from '../src/stores/postgres';
import { reviewed, story } from './support/events';
import { useServer } from './support/test-server';

const server = useServer({ GATEWATCH_TRUST_PROXY: 'true' });
const START = '2026-03-02T09:00:00Z';
const MARCH = 'from=2026-03-01&to=2026-03-31';

/** Every route that Nest has registered, with its rule. */
function routes() {
  const controllers = [...server.app.get(ModulesContainer).values()].flatMap((module) => [
    ...module.controllers.values(),
  ]);
  return controllers.flatMap(({ metatype }) =>
    Object.getOwnPropertyNames(metatype.prototype).flatMap((name) => {
      const handler = metatype.prototype[name];
      if (name === 'constructor' || !Reflect.hasMetadata('path', handler)) return [];
      const path = `/${Reflect.getMetadata('path', metatype)}/${Reflect.getMetadata('path', handler)}`
        .replace(/\/+/g, '/')
        .replace(/(.)\/$/, '$1');
      return {
        method: RequestMethod[Reflect.getMetadata('method', handler)],
        path,
        needs: Reflect.getMetadata('__fastify_route_config__', handler)?.needs,
      };
    }),
  );
}

const at = (path, gate) => path.replace(':gate', gate).replace(/:\w+/g, 'r1');

const signIn = async (secret) => {
  const { status, headers } = await server.withKey('').send('POST', '/auth/sign-in', { secret });
  return {
    status,
    setCookie: headers.get('set-cookie') ?? '',
    cookie: headers.get('set-cookie')?.split(';')[0] ?? '',
  };
};
const inBrowser = (cookie, method, path, headers = {}) =>
  server.withKey('').send(method, path, undefined, { cookie, ...headers });

test('every route has a rule, and answers each role and no key as that rule says', async () => {
  const all = routes();
  expect(all.length).toBeGreaterThan(60);
  expect(all.filter(({ needs }) => !needs?.length)).toEqual([]);
  expect(
    all
      .filter(({ needs }) => needs === 'nothing')
      .map(({ path }) => path)
      .filter((path) => !/^\/(auth\/|healthz|livez)/.test(path)),
  ).toEqual([]);

  const clients = await Promise.all(ROLES.map((role) => server.as(role)));
  const wrong: string[] = [];
  for (const { method, path, needs } of all.filter((route) => route.needs !== 'nothing')) {
    const statusFor = async (client) => (await client.send(method, at(path, 'walked'))).status;
    if ((await statusFor(server.withKey(''))) !== 401) wrong.push(`${method} ${path} without a key`);
    for (const [index, role] of ROLES.entries()) {
      const status = await statusFor(clients[index]);
      const allowed = needs.some((permission) => may({ name: role, role, gates: null }, permission));
      if (status >= 500 || allowed === (status === 403))
        wrong.push(`${method} ${path} as ${role}: ${status}`);
    }
  }
  expect(wrong).toEqual([]);
});

test('an auditor changes nothing, a gate reads nothing, and a reviewer reads only their own', () => {
  const reachedBy = (role, reading) =>
    routes()
      .filter(
        ({ method, needs }) =>
          (method === 'GET') === reading &&
          needs !== 'nothing' &&
          needs.some((needed) => may({ name: '', role, gates: null }, needed)),
      )
      .map(({ path }) => path.replace('/v1/gates/:gate', ''))
      .sort();
  expect(reachedBy('auditor', false)).toEqual(['/reconciliation', '/unmasking']);
  expect(reachedBy('gate', true)).toEqual([
    '/canaries/:requestId/feedback',
    '/experiment-plans',
    '/v1/me',
    '/v1/openapi.json',
  ]);
  expect(reachedBy('reviewer', true)).toEqual([
    '/canaries/:requestId/feedback',
    '/me',
    '/second-review',
    '/v1/gates',
    '/v1/me',
    '/v1/openapi.json',
  ]);
});

test('a key for one gate learns nothing of a second', async () => {
  const life = (gate, word) => [
    ...reviewed(gate, 'r1', START, {
      action: `${word}-action`,
      reviewer: `${word}-person`,
      refs: ['shared-ref'],
      card: { version: `${word}-v`, content: `common ${word}` },
    }),
    ...story(gate, 'r1', START, ['executed', 100], ['executed', 101]),
  ];
  await server.events([...life('mine', 'mine'), ...life('zebra', 'zebra')]);
  await server.call('PATCH', '/v1/gates/zebra/settings', { changes: { canaryShare: 0.1 } });
  await server.as('gate', { name: 'zebra key', gates: ['zebra'] });
  await server.rolledUp();

  const queries = [
    '',
    MARCH,
    `${MARCH}&by=gate,action,reviewer,cardVersion`,
    `${MARCH}&format=ndjson`,
    `${MARCH}&by=gate&format=csv`,
    'ref=shared-ref',
    `${MARCH}&q=common`,
    'start=0&count=1000',
  ];
  let seen = '';
  for (const role of ['lead', 'auditor']) {
    const limited = await server.as(role, { gates: ['mine'] });
    for (const { path } of routes().filter(({ method, needs }) => method === 'GET' && needs !== 'nothing')) {
      if (path.includes(':gate'))
        expect([path, (await limited.send('GET', at(path, 'zebra'))).status]).toEqual([path, 403]);
      for (const query of path.includes(':') ? [] : queries) {
        const { body } = await limited.send('GET', `${path}?${query}`);
        seen += JSON.stringify(body) + (body.entries?.map(({ leaf }) => atob(leaf)) ?? '');
      }
    }
    expect((await limited.send('GET', '/v1/metrics?gate=zebra')).status).toBe(403);
  }
  expect(seen).toContain('mine-person');
  expect(seen).not.toMatch(/zebra/i);

  const writer = await server.as('gate', { gates: ['mine'] });
  expect((await writer.send('POST', '/v1/events', reviewed('zebra', 'r2', START))).status).toBe(403);
});

test('a key is stored only as a hash, and revoking it ends its sessions', async () => {
  const { id, key } = await server.post('/v1/keys', { name: 'lena', role: 'lead' });
  const stored = await server.app
    .get(Postgres)
    .query('SELECT c::text FROM credentials c UNION ALL SELECT body FROM ledger');
  expect(JSON.stringify(stored)).not.toContain(key);

  const { cookie, setCookie } = await signIn(key);
  expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect((await inBrowser(cookie, 'GET', '/v1/me')).body).toEqual({
    name: 'lena',
    role: 'lead',
    gates: null,
  });
  expect(
    (await inBrowser(cookie, 'POST', '/v1/gates/g/canaries/disarm', { origin: 'https://elsewhere.example' }))
      .status,
  ).toBe(403);
  expect(
    (await inBrowser(cookie, 'POST', '/v1/gates/g/canaries/disarm', { origin: server.url })).status,
  ).toBe(200);

  await server.call('DELETE', `/v1/keys/${id}`);
  expect((await server.withKey(key).send('GET', '/v1/me')).status).toBe(401);
  expect((await inBrowser(cookie, 'GET', '/v1/me')).status).toBe(401);
});

test('a link works once and expires, is no key, and its session can be ended', async () => {
  const link = async () =>
    (await server.post('/v1/sign-in-links', { name: 'ana', role: 'reviewer' })).link.split('#')[1];
  const [first, second] = [await link(), await link()];
  expect((await server.withKey(first).send('GET', '/v1/me')).status).toBe(401);
  const attempts = await Promise.all([signIn(first), signIn(first)]);
  expect(attempts.map(({ status }) => status).sort()).toEqual([204, 401]);

  const session = (await server.get('/v1/keys')).keys.find(
    ({ kind, name }) => kind === 'session' && name === 'ana',
  );
  await server.call('DELETE', `/v1/keys/${session.id}`);
  expect((await inBrowser(attempts.map(({ cookie }) => cookie).join(''), 'GET', '/v1/me')).status).toBe(401);

  server.clock.advance(DAY + 1);
  expect((await signIn(second)).status).toBe(401);
});

test('an address that guesses keys is told to wait, and others are not', async () => {
  const from = (address, key?) =>
    server.withKey(key).send('GET', '/v1/me', undefined, { 'x-forwarded-for': address });
  for (let guess = 0; guess < 100; guess++) await from('192.0.2.1', `guess-${guess}`);
  const refused = await from('192.0.2.1');
  expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect((await from('192.0.2.2')).status).toBe(200);
});
