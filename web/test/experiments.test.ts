import { seedExperiments } from '@gatewatch/seeds/experiments/seed-experiments';
import { reviewed } from '../../services/server/test/support/events';
import { flawsOf, PHONE, settled, useDashboard } from './support/browser';

const dashboard = useDashboard();
const HOSTILE = '<img src=x onerror=alert(1)>';

beforeAll(async () => {
  await seedExperiments(dashboard.server.post, Date.now());
  await dashboard.server.events(
    reviewed('young', 'r1', new Date(Date.now() - 3_600_000).toISOString(), {
      card: { version: 'v1', content: HOSTILE },
    }),
  );
  await dashboard.server.rolledUp();
});

test.each([
  ['/cards/?', /On v4-rationale, people caught \d+ of \d+[^]*Move it down[^]*\+ Agent says/],
  ['/cards/compare/?a=v1-bare&b=v3-precedent&', /Not randomised[^]*Few reviewers/],
  ['/experiments/?', /v4-rationale is more approving[^]*v3-precedent is better[^]*takes about/],
  [
    '/experiments/?name=Precedent+block&',
    /v3-precedent is better[^]*declared afterwards[^]*Imani[^]*already-refunded/,
  ],
])('%s tells the story of the demo, on a desktop and on a dark phone', async (path, story) => {
  const page = await dashboard.tab();
  expect(await page.visit(`${path}gate=refund-cards`)).toMatch(story);
  expect(await flawsOf(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect([...(await flawsOf(page)), ...page.errors]).toEqual([]);
  await page.close();
});

test('a lead registers a version, plans, starts and stops an experiment', async () => {
  const page = await dashboard.tab();
  expect(await page.visit('/cards/compare/?gate=young')).toMatch('A comparison needs two versions');
  expect(await page.visit('/cards/?gate=young')).toMatch(HOSTILE);
  await page.getByLabel('New version').fill('v2');
  await page.getByLabel('Sample text').fill('Refund $5');
  await page.getByRole('button', { name: 'Register' }).click();
  await page.getByText('Not shown yet').waitFor();

  await page.visit('/experiments/?gate=young');
  await page.getByLabel('Rate now').fill('12.5');
  await page.getByLabel('Rate hoped for').fill('25');
  await page.getByRole('button', { name: 'Work it out' }).click();
  await page.getByRole('cell', { name: '152', exact: true }).waitFor();

  await page.getByLabel('Name', { exact: true }).fill('First / try');
  await page.getByRole('button', { name: 'Freeze the plan and start' }).click();
  await page.getByText('No requests yet').waitFor();
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Stop the experiment' }).click();
  await page.getByText('Ended', { exact: true }).waitFor();
  await settled(page);

  const { experiments } = await dashboard.server.get('/v1/gates/young/experiments');
  expect(experiments).toMatchObject([
    { name: 'First / try', arms: [{ version: 'v1' }, { version: 'v2' }], margin: 0.1 },
  ]);
  expect(page.errors).toEqual([]);
});
