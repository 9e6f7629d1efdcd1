// The demo, as each of its users would go through it.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gatewatch, serve } from '../../services/server/test/support/command';
import { reviewed } from '../../services/server/test/support/events';
import { freshStores } from '../../services/server/test/support/stores';
import { flawsOf, launchBrowser, openTab, PHONE, settled } from './support/browser';

let stores;
let demo;
let api;
let browser;
let key;

beforeAll(async () => {
  stores = await freshStores({ embedded: true });
  demo = await serve(stores.env, { args: ['demo'] });
  key = /until the demo stops: (\S+)/.exec(demo.output.stdout)[1];
  api = demo.withKey(key);
  browser = await launchBrowser();
}, 240_000);
afterAll(async () => {
  await Promise.all([browser?.close(), demo?.stop()]);
  rmSync(`${stores.folder}-demo`, { recursive: true, force: true });
  await stores.remove();
});

const tab = (options = {}) => openTab(browser, demo.url, { key, ...options });
const follow = async (page, name, heading) => {
  await page.getByRole('link', { name, exact: true }).first().click();
  await page.getByRole('heading', { level: 1, name: heading }).waitFor();
  await settled(page);
  return page.locator('main').innerText();
};

test('an ops lead finds the failing gate, why it fails, and what a ceiling would change', async () => {
  expect(existsSync(path.join(stores.folder, 'postgres'))).toBe(false);
  const page = await tab();
  expect(await page.visit('/')).toMatch(/2 gates have a problem: replies and support[^]*Simulated data/);
  expect(await follow(page, 'support', 'Overview')).toMatch(
    /not working as a control[^]*What to do:[^]*too fast[^]*Volume is/,
  );

  await page.getByRole('button', { name: 'Acknowledge' }).first().click();
  await page.getByLabel('What is being done').fill('Adding a <b>ceiling</b>');
  await page.getByRole('button', { name: 'Save the note' }).click();
  await page.getByText('Adding a <b>ceiling</b>').waitFor();

  expect(await follow(page, 'Try a ceiling', 'Actions')).toMatch(/Cards removed\s+\d+%/);
  const rota = await follow(page, 'Reviewers', 'Reviewers');
  expect(rota).toMatch('Gate-wide pattern');
  expect(rota).not.toMatch('Problem');
  expect(await follow(page, 'amara', 'amara')).toMatch(/Rubber-stamping[^]*points at the gate/);
  await page.goBack();
  await page.getByRole('heading', { level: 1, name: 'Reviewers' }).waitFor();
  expect(page.errors).toEqual([]);
});

test('an auditor gets from an invoice number to a record in three steps, and checks a pack offline', async () => {
  const { key: auditorsKey } = await api.post('/v1/keys', { name: 'auditor', role: 'auditor' });
  const [{ refs }] = (
    await api.get('/v1/requests', {
      gate: 'payments',
      outcome: 'approve',
      action: 'issue_refund',
      only: 'decided',
    })
  ).requests;
  const page = await tab({ key: auditorsKey });
  await page.visit('/overview/?gate=support');
  await page.getByLabel('Find a record').fill(refs[0]);
  await page.keyboard.press('Enter');
  await page.getByText(/requests? ha(s|ve) this id/).waitFor();
  await page.getByRole('link', { name: refs[0] }).first().click();
  await page.getByText('The server checked').waitFor();
  expect(await page.locator('h1').innerText()).toBe(`Request ${refs[0]}`);

  const saved = async (name, from) => {
    writeFileSync(path.join(stores.folder, name), await (await page.request.get(from)).body());
    return path.join(stores.folder, name);
  };
  const kept = [
    '--key',
    await saved('key', '/v1/log/key'),
    '--checkpoint',
    await saved('checkpoint', '/v1/log/checkpoint'),
  ];
  expect(
    await gatewatch(['verify', await saved('pack.zip', '/v1/gates/payments/evidence'), ...kept]),
  ).toMatchObject({ code: 0 });
});

test('a visitor misses a canary in the example inbox, and the dashboard moves', async () => {
  const page = await tab();
  await page.goto(/yourself: (\S+)/.exec(demo.output.stdout)[1]);
  for (let cards = 0; cards < 12; cards++) {
    await page.getByRole('button', { name: 'Approve', exact: true }).click();
    if ((await page.locator('.outcome > h2').innerText()).includes('missed; nothing ran')) break;
    await page.getByRole('link', { name: 'Next request' }).click();
  }
  await api.get('/v1/gates', { minPosition: (await api.get('/v1/gates')).freshness.logPosition });
  expect(await page.visit('/canaries/?gate=try-it')).toMatch(/caught 0 of 1 known-bad[^]*visitor/);
});

test('a lead derives a template, previews it, saves it, changes a setting and gives a second review', async () => {
  const page = await tab();
  await page.visit('/canaries/library/?gate=payments');
  await page.getByRole('button', { name: 'Draft templates' }).click();
  await page.getByRole('button', { name: 'Look it over' }).first().click();
  await page.getByRole('button', { name: 'Preview' }).click();
  await page.getByText('As a bad canary').waitFor();
  expect(await flawsOf(page)).toEqual([]);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('cell', { name: 'In use' }).waitFor();

  await page.visit('/settings/?gate=payments');
  await page.getByLabel('Canaries (%)', { exact: true }).fill('8');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Canaries (%): usual → 8').waitFor();
  expect((await api.get('/v1/gates/payments/settings')).gate).toEqual({ canaryShare: 0.08 });

  await page.visit('/second-review/?gate=payments');
  await page.getByRole('button', { name: 'No, it was wrong' }).click();
  await page.getByText('1 of 1 were judged wrong').waitFor();
  expect(page.errors).toEqual([]);
});

test('a reviewer lands on their own record, and history from years ago is found without its dates', async () => {
  const reviewer = await tab({
    key: (await api.post('/v1/keys', { name: 'hugo', role: 'reviewer', gates: ['payments'] })).key,
  });
  expect(await reviewer.visit('/')).toMatch(/My record[^]*What is recorded about you/);
  expect([reviewer.errors, await reviewer.getByRole('link', { name: 'Reviewers' }).count()]).toEqual([[], 0]);

  await api.events(reviewed('<i>old</i>', 'r1', '2021-03-15T19:00:00Z'));
  await api.rolledUp();
  const page = await tab();
  await page.visit('/');
  expect(await follow(page, '<i>old</i>', 'Overview')).toMatch(
    /up to 15 Mar 2021[^]*20 s[^]*Not measurable yet/,
  );
});

const GATE_PAGES = [
  'overview',
  'reviewers',
  'attention',
  'actions',
  'canaries',
  'canaries/library',
  'canaries/setup',
  'second-review',
  'cards',
  'experiments',
  'requests',
  'audit',
  'me',
  'settings',
];

test.each([
  [
    'full, on a phone in the dark',
    'support',
    { viewport: PHONE, colorScheme: 'dark' },
    ['', 'reviewer/?gate=support&reviewer=chen', 'find/?ref=none', 'import/', 'alerts/', 'keys/', 'api/'],
  ],
  ['nearly empty, on a desktop', '<i>old</i>', {}, ['', 'experiments/?gate=refund-cards']],
])(
  'every page is accessible, quiet and fits: %s',
  async (_, gate, options, others) => {
    const page = await tab(options);
    const flaws: string[] = [];
    for (const address of [
      ...GATE_PAGES.map((name) => `${name}/?${new URLSearchParams({ gate })}`),
      ...others,
    ]) {
      const text = await page.visit(`/${address}`);
      const broken = text.match(/\bNaN\b|\bundefined\b|Try again/g) ?? [];
      flaws.push(
        ...[...(await flawsOf(page)), ...page.errors.splice(0), ...broken].map(
          (flaw) => `${address}: ${flaw}`,
        ),
      );
    }
    expect(flaws).toEqual([]);
  },
  180_000,
);
