import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { chromium, type Page } from 'playwright-core';
import { ADMIN_KEY } from '../../../services/server/test/support/api-client';
import { serve } from '../../../services/server/test/support/command';
import { freshStores } from '../../../services/server/test/support/stores';

export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1360, height: 900 };

/** Chromium from CHROMIUM_PATH, or else from PATH. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM_PATH ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });

/** Resolves once no panel is loading. */
export async function settled(page: Page) {
  await page.locator('h1').first().waitFor();
  await page.waitForFunction(() => !document.querySelector('[data-loading]'));
}

/** A new tab, signed in unless the key is null. Whatever it logs as an error is collected in `errors`. */
export async function openTab(browser, url, { key = ADMIN_KEY as string | null, ...options } = {}) {
  const context = await browser.newContext({ baseURL: url, viewport: DESKTOP, ...options });
  if (key) await context.request.post('/auth/sign-in', { data: { secret: key } });
  const page: Page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  return Object.assign(page, {
    errors,
    async visit(path) {
      await page.goto(path);
      await settled(page);
      return page.locator('main').innerText();
    },
  });
}

/** Serious accessibility violations, and sideways scrolling at the tab's width. */
export async function flawsOf(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = (await page.evaluate('axe.run({ iframes: false })')) as axe.AxeResults;
  const flaws = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return overflow > 0 ? [...flaws, `scrolls sideways by ${overflow} px`] : flaws;
}

/** The built server on empty stores, and a browser, for all the tests of a file. */
export function useDashboard(env = {}) {
  let stores;
  let browser;
  const dashboard = {
    server: undefined as unknown as Awaited<ReturnType<typeof serve>>,
    tab: (options = {}) => openTab(browser, dashboard.server.url, options),
  };
  beforeAll(async () => {
    stores = await freshStores();
    [dashboard.server, browser] = await Promise.all([serve({ ...stores.env, ...env }), launchBrowser()]);
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), dashboard.server?.stop()]);
    await stores.remove();
  });
  return dashboard;
}
