import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { ADMIN_KEY } from '../../services/server/test/support/api-client';
import { reviewed } from '../../services/server/test/support/events';
import { flawsOf, PHONE, settled, useDashboard } from './support/browser';

const dashboard = useDashboard();
const csv = (text) => ({ name: 'history.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

test('a file is mended, mapped, previewed and imported, and its gate opens on its dates', async () => {
  const page = await dashboard.tab();
  await page.visit('/import/');
  const file =
    'Action;Who;Decision;Date;Amount\nrefund;ana;approved;01/02/2021 09:30;$12,400.00\nrefund;ben;LGTM;03/02/2021 10:00;';
  await page.getByLabel('File to import').setInputFiles(csv(`${file}lots`));
  await page.getByRole('row', { name: '3 Amount lots is not a number' }).waitFor();
  expect(await flawsOf(page)).toEqual([]);

  await page.getByLabel('File to import').setInputFiles(csv(`${file}340,00`));
  await page.getByLabel('Meaning').selectOption('approve');
  await page.getByLabel('Gate for every row').fill('history');
  await page.getByRole('combobox', { name: 'Dates' }).selectOption('day-first');
  await page.getByRole('button', { name: 'Check again' }).click();
  await page.getByText('No column gives the reviewer').waitFor();
  await settled(page);
  await page.getByRole('combobox', { name: 'Who' }).selectOption('reviewer');
  await page.getByText('2 rows can be imported.').waitFor();
  expect(await page.getByRole('group', { name: 'The first rows' }).innerText()).toMatch(
    /1 Feb 2021.*ana.*12,400\.00/s,
  );
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await flawsOf(page)).toEqual([]);

  await page.getByRole('button', { name: 'Import 2 rows' }).click();
  await page.getByRole('link', { name: 'Open history' }).click();
  await page.waitForURL('**/overview/?gate=history&from=2021-02-01&to=2021-02-03');
  const [numbers] = await dashboard.server.metrics({ gate: 'history', from: '2021-02-01', to: '2021-02-03' });
  expect(numbers.approvalRate).toMatchObject({ count: 2, of: 2 });
  expect(page.errors).toEqual([]);
});

test('the reference loads nothing from elsewhere, and its example runs', async () => {
  const page = await dashboard.tab();
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.visit('/api/');
  const example = await page.locator('pre').first().innerText();
  const answer = execSync(example, { env: { PATH: process.env.PATH, KEY: ADMIN_KEY }, stdio: 'pipe' });
  expect(JSON.parse(String(answer))).toMatchObject({ accepted: 4 });

  await page.setViewportSize(PHONE);
  await page.getByLabel('Find a route').fill('v1/events');
  await page.locator('summary', { hasText: 'Report events' }).click();
  expect(await page.getByRole('group', { name: 'Body: decided' }).innerText()).toContain(
    'approve, edit, reject',
  );
  expect(await flawsOf(page)).toEqual([]);
  expect([...origins]).toEqual([dashboard.server.url]);
  expect(page.errors).toEqual([]);
});

test('the button exports the view on screen', async () => {
  const at = '2026-03-02T09:00:00Z';
  await dashboard.server.events([
    ...reviewed('shop', 'kept', at, { action: 'credit' }),
    ...reviewed('shop', 'other', at),
  ]);
  await dashboard.server.rolledUp();
  const page = await dashboard.tab({ viewport: PHONE });
  await page.visit('/reviewers/?gate=shop&from=2026-03-01&to=2026-03-31&action=credit');
  await page.getByRole('button', { name: 'Export' }).click();
  expect(await flawsOf(page)).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'CSV' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('shop-metrics-2026-03-01-to-2026-03-31.csv');
  expect(parse(readFileSync(await download.path()), { bom: true, columns: true })).toMatchObject([
    { reviewer: 'ana', decisions: '1' },
  ]);
  expect(page.errors).toEqual([]);
});
