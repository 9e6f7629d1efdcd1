import { once } from 'node:events';
import { fork } from 'node:child_process';
import { serve } from '../../services/server/test/support/command';
import { freshStores } from '../../services/server/test/support/stores';
import { flawsOf, launchBrowser, openTab, settled } from './support/browser';

let provider;
let stores;
let server;
let browser;

beforeAll(async () => {
  provider = fork('web/test/support/identity-provider.mjs', { silent: true });
  const [issuer] = await once(provider, 'message');
  stores = await freshStores();
  const oidc = {
    GATEWATCH_OIDC_ISSUER: issuer,
    GATEWATCH_OIDC_CLIENT_ID: 'gatewatch',
    GATEWATCH_OIDC_CLIENT_SECRET: 'shared',
  };
  [server, browser] = await Promise.all([serve({ ...stores.env, ...oidc }), launchBrowser()]);
  provider.send(`${server.url}/auth/oidc/callback`);
  await once(provider, 'message');
});
afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  provider.kill();
  await stores.remove();
});

async function signInAs(email, path = '/') {
  const page = await openTab(browser, server.url, { key: null });
  await page.goto(path);
  await page.getByRole('button', { name: 'company account' }).click();
  await page.getByLabel('Account').fill(email);
  await page.keyboard.press('Enter');
  return page;
}

test("the first start's link opens an empty install, whose curl records a decision; the link works once", async () => {
  const link = /works once\): (\S+)/.exec(server.output.stdout)[1];
  const page = await openTab(browser, server.url, { key: null });
  await page.goto(link);
  await page.getByText('No gate has reported yet').waitFor();
  expect(await flawsOf(page)).toEqual([]);
  await page.getByRole('button', { name: 'Make a key for this' }).click();
  const [, key, body] = /Bearer (\S+)"[^']*'(.*)'/s.exec(
    await page.locator('pre', { hasText: 'gw_key_' }).innerText(),
  );
  await server.withKey(key).post('/v1/decisions', body);
  await server.rolledUp();
  expect(await page.visit('/')).toContain('support');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Key').waitFor();
  expect([page.errors, await flawsOf(page)]).toEqual([[], []]);
  await page.goto('about:blank');
  await page.goto(link);
  expect(await page.locator('.notice').innerText()).toContain('unknown, used or expired');
});

test('a member signs in through the provider and returns to their page, until they are revoked', async () => {
  const admin = await openTab(browser, server.url);
  await admin.visit('/keys/');
  const form = admin.locator('section', { hasText: 'Add a member' });
  await form.getByLabel('Email').fill('Lena@corp.example');
  await form.getByLabel('Name').fill('lena');
  await form.getByLabel('Role').selectOption('lead');
  await form.getByRole('button').click();
  await form.getByText('They can sign in now').waitFor();

  const page = await signInAs('lena@corp.example', '/reviewers/?gate=support');
  await page.getByRole('heading', { name: 'Reviewers' }).waitFor();
  await settled(page);
  expect(await page.locator('.account').innerText()).toContain('lena · lead');

  admin.on('dialog', (dialog) => dialog.accept());
  await admin.getByRole('row', { name: /lena/ }).getByRole('button', { name: 'Revoke' }).click();
  await admin.getByText(/^Revoked/).waitFor();
  expect(await page.visit('/')).toContain('Sign in');
});

test.each([
  ['stranger@corp.example', 'not a member'],
  ['unverified@corp.example', 'verified email'],
])('%s is turned away', async (email, why) => {
  await server.post('/v1/members', {
    name: email,
    role: 'lead',
    email: email.replace('stranger', 'someone'),
  });
  expect(await (await signInAs(email)).locator('.notice').innerText()).toContain(why);
});

test('a mistyped address gives a browser a page, and a program a 404', async () => {
  const page = await openTab(browser, server.url);
  await page.goto('/overveiw/');
  expect(await page.locator('h1').innerText()).toBe('There is no such page');
  expect([await flawsOf(page), page.errors]).toEqual([[], []]);
  expect((await server.send('GET', '/overveiw/')).status).toBe(404);
});
