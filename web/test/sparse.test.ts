// A gate that has reported one decision, and a server that stops answering.
import { reviewed } from '../../services/server/test/support/events';
import { flawsOf, PHONE, useDashboard } from './support/browser';

const dashboard = useDashboard();

beforeAll(async () => {
  await dashboard.server.events(reviewed('pay', 'only', new Date(Date.now() - 3_600_000).toISOString()));
  await dashboard.server.rolledUp();
});

test('what one decision cannot show is neither a zero nor a clean result', async () => {
  const page = await dashboard.tab();
  expect(await page.visit('/')).toMatch('not enough evidence on 1 gate');
  expect(await page.visit('/overview/')).toMatch(/Expired\s+–[^%]*No expiry has been reported/);
  expect(await page.visit('/canaries/')).toMatch(/Missed\s+–/);
  expect(await page.visit('/reviewers/')).toMatch('not enough evidence yet to say');
});

test('on a phone a wide table shows every cell, and the date fields follow Back', async () => {
  const page = await dashboard.tab({ viewport: PHONE });
  expect(await page.visit('/requests/?from=2020-01-01')).toMatch(/Outcome\s+Approved\s+Decided by\s+ana/);
  const table = page.getByRole('group', { name: 'Requests' });
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  expect(await flawsOf(page)).toEqual([]);

  await page.getByLabel('First day').fill('2021-02-03');
  await page.getByText('from 3 Feb 2021').waitFor();
  await page.goBack();
  await page.getByText('from 1 Jan 2020').waitFor();
  expect(await page.getByLabel('First day').inputValue()).toBe('2020-01-01');
});

test('a record prints in light colours from a dark screen', async () => {
  const page = await dashboard.tab({ colorScheme: 'dark' });
  await page.visit('/record/?id=only');
  await page.emulateMedia({ media: 'print' });
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('light');
});

test('an outage is announced once, and loses nothing that was typed', async () => {
  const page = await dashboard.tab();
  await page.clock.install();
  await page.visit('/settings/');
  await page.getByLabel('Canaries (%)', { exact: true }).fill('8');

  await page.route('**/v1/**', (route) => route.abort());
  await page.clock.runFor(25_000);
  await page.getByText(/cannot be reached.*Nothing here has been updated since/).waitFor();
  expect(await page.getByRole('button', { name: 'Try again' }).count()).toBe(1);

  await page.unroute('**/v1/**');
  await page.getByRole('button', { name: 'Try again' }).dispatchEvent('click');
  await page.getByText('cannot be reached').waitFor({ state: 'detached' });
  expect(await page.getByLabel('Canaries (%)', { exact: true }).inputValue()).toBe('8');
});
