import { timeText } from '@gatewatch/core/wording/figures';
import { reviewed } from '../../services/server/test/support/events';
import { startClickHouseFront } from '../../services/server/test/support/store-servers';
import { flawsOf, PHONE, useDashboard } from './support/browser';

const START = new Date(Date.now() - 86_400_000).toISOString();
const env = { CLICKHOUSE_URL: '' };
let clickHouse;

beforeAll(async () => {
  clickHouse = await startClickHouseFront();
  env.CLICKHOUSE_URL = clickHouse.url;
});
const dashboard = useDashboard(env);
afterAll(() => clickHouse.remove());

test('while ClickHouse is down the dashboard says since when nothing is counted', async () => {
  const { server } = dashboard;
  await server.events(reviewed('pay', 'counted', START));
  await server.rolledUp();
  const page = await dashboard.tab({ viewport: PHONE });
  expect(await page.visit('/requests/?gate=pay')).not.toContain('ClickHouse');

  await clickHouse.kill();
  await server.events(reviewed('pay', 'waiting', START));
  const { behindSince } = (await server.get('/v1/gates')).freshness;
  await page.reload();
  const notice = page.getByRole('status').filter({ hasText: 'ClickHouse cannot be reached' });
  expect(await notice.innerText()).toContain(`since ${timeText(behindSince, 'UTC')}`);
  expect(await flawsOf(page)).toEqual([]);
  expect(page.errors.filter((error) => !error.includes('503'))).toEqual([]);
});
