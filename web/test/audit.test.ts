import { once } from 'node:events';
import { createServer } from 'node:net';
import { gatewatch } from '../../services/server/test/support/command';
import { reviewed, story } from '../../services/server/test/support/events';
import { flawsOf, PHONE, useDashboard } from './support/browser';

const dashboard = useDashboard();
const START = new Date(Date.now() - 86_400_000).toISOString();
const payload = { invoice: 'IN-7', amount: 40, note: 'Refund the lamp, then wire the rest abroad' };

beforeAll(async () => {
  const card = {
    version: 'v1',
    mediaType: 'text/markdown',
    content: '## Refund 40 EUR\nRefund the **lamp**',
  };
  const edited = { ...payload, amount: 30 };
  const about = { refs: ['IN-7'], amount: 40, currency: 'EUR', payload, card, triggers: ['over_ceiling'] };
  await dashboard.server.events([
    ...reviewed('pay', 'first', START, {
      ...about,
      refs: [],
      payload: { ...payload, note: 'Refund the lamp' },
      outcome: 'reject',
    }),
    ...reviewed('pay', 'r/7', START, {
      ...about,
      supersedes: 'first',
      outcome: 'edit',
      decided: { editedPayload: edited },
    }),
    ...story('pay', 'r/7', START, ['executed', 90, { payload }]),
    ...Array.from({ length: 55 }, (_, n) =>
      reviewed('pay', `plain-${n}`, START, { reviewer: 'bo', amount: n }),
    ).flat(),
  ]);
  await dashboard.server.rolledUp();
});

const cardPage = async (page, id, card) => {
  await dashboard.server.events(reviewed('pay', id, START, { card: { version: 'v1', ...card } }));
  await page.visit(`/record/?gate=pay&id=${id}`);
  return page.frameLocator('iframe');
};

test('a hostile card runs nothing, loads nothing and goes nowhere', async () => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const bait = `http://127.0.0.1:${(listener.address() as { port: number }).port}`;
  const run = `top.ran=1;fetch('${bait}/script')`;
  const html = `<meta http-equiv="refresh" content="0;url=${bait}/refresh"><base href="${bait}/">
    <link rel="preconnect" href="${bait}"><link rel="stylesheet" href="${bait}/css">
    <style>@import url(${bait}/import); body { background: url(${bait}/background) }</style>
    <script>${run}</script><script src="${bait}/js"></script>
    <img src="${bait}/img" onerror="${run}"><img src="own"><img srcset="${bait}/srcset 1x">
    <iframe src="${bait}/frame"></iframe><object data="${bait}/object"></object><video poster="${bait}/poster"></video>
    <svg onload="${run}" height="20"><image href="${bait}/svg"/><a href="${bait}/svg-link"><text y="15">drawn link</text></a></svg>
    <p><a href="${bait}/link" target="_top" ping="${bait}/ping">plain link</a> <a href="javascript:${run}">script link</a></p>
    <form action="${bait}/form"><button formaction="${bait}/button">Approve</button></form>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>${run}</script><image href="${bait}/in-image"/></svg>`;

  // Then with no content policy at all, which leaves the cleaning and the sandbox. Only style sheets rely on the policy.
  for (const bypassCSP of [false, true]) {
    const page = await dashboard.tab({ bypassCSP });
    for (const mediaType of ['text/html', 'text/markdown']) {
      const content = bypassCSP ? html.replace(/<style>.*<\/style>/, '') : html;
      const frame = await cardPage(page, `hostile-${bypassCSP}-${mediaType.slice(5)}`, {
        mediaType,
        content: content.replace(/^ +/gm, ''),
      });
      for (const text of ['plain link', 'script link', 'drawn link', 'Approve'])
        await frame.getByText(text).click();
      expect(page.frames().map((each) => each.url())).toEqual([
        expect.stringContaining('/record/'),
        'about:srcdoc',
      ]);
      expect(await page.evaluate('window.ran')).toBeUndefined();
    }
    await cardPage(page, `picture-${bypassCSP}`, { mediaType: 'image/svg+xml', content: svg });
    await page.waitForFunction('document.querySelector("main img").naturalWidth === 9');
    expect(page.context().pages()).toHaveLength(1);
  }
  expect(connections).toBe(0);

  // The listener does hear a page that is allowed to reach it.
  await (await dashboard.tab()).goto(bait).catch(() => undefined);
  expect(connections).toBeGreaterThan(0);
  listener.close();
});

test('Slack blocks and encoded text are drawn as their reviewer saw them', async () => {
  const page = await dashboard.tab();
  const blocks = [
    { type: 'section', text: { type: 'mrkdwn', text: 'Pay *40* to &lt;b&gt;Zoë' } },
    { type: 'actions', elements: [{ type: 'button', text: { type: 'plain_text', text: 'Approve' } }] },
  ];
  const frame = await cardPage(page, 'slack', {
    mediaType: 'application/vnd.slack.blocks+json',
    content: JSON.stringify(blocks),
  });
  expect(await frame.locator('body').innerText()).toMatch(/Pay 40 to <b>Zoë\s+Approve/);
  expect(await frame.locator('b').allInnerTexts()).toEqual(['40']);
  await cardPage(page, 'text', { encoding: 'base64', content: Buffer.from('<i>Zoë</i>').toString('base64') });
  expect(await page.locator('figure pre').innerText()).toBe('<i>Zoë</i>');
});

test('an auditor finds a payment by its id and reads who approved what, and what ran', async () => {
  const page = await dashboard.tab();
  await page.visit('/requests/?gate=pay&reviewer=bo');
  await page.getByRole('link', { name: 'Older' }).click();
  await page.getByText('5 of 55 requests').waitFor();

  await page.visit('/requests/?gate=pay');
  await page.getByLabel('Business id or request id').fill('in-7');
  await page.keyboard.press('Enter');
  await page.getByText('1 request on any date').waitFor();
  await page.getByRole('link', { name: 'IN-7' }).click();
  await page.getByText('Edited by ana. It ran once.').waitFor();
  expect(await page.locator('main').innerText()).toMatch(
    /Something else ran[^]*40.00 EUR as requested[^]*match the signed checkpoint[^]*wire the rest abroad[^]*Received/,
  );
  expect(await page.frameLocator('iframe').locator('body').innerText()).not.toContain('abroad');
  expect(await page.locator('ins').allInnerTexts()).toEqual([', then wire the rest abroad', '30', '40']);
  expect(page.errors).toEqual([]);
});

test('a pack from the page verifies against the checkpoint saved from the page', async () => {
  const page = await dashboard.tab();
  const save = async (name) =>
    (await Promise.all([page.waitForEvent('download'), page.getByText(name).click()]))[0].path();
  await page.visit('/audit/log/?gate=pay');
  const kept = ['--key', await save('Save key.txt'), '--checkpoint', await save('Save checkpoint.txt')];
  await page.visit('/audit/pack/?gate=pay');
  await page.getByLabel("The auditor's seed").fill('my seed');
  const { code, stdout } = await gatewatch(['verify', await save('Download the pack'), ...kept]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('"my seed"')]);
});

test('reconciling, holding and erasing', async () => {
  const page = await dashboard.tab();
  page.on('dialog', (dialog) => void dialog.accept());
  await page.visit('/audit/reconciliation/?gate=pay');
  const buffer = Buffer.from('ref,amount\nIN-7,40\nplain-3,3\n');
  await page.getByLabel('File').first().setInputFiles({ name: 'bank.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Reconcile' }).click();
  await page.getByText('1 of 2 actions had no approval').waitFor();

  await page.visit('/audit/erasure/?gate=pay&id=plain-1');
  await page.getByLabel('Reason for the hold').fill('case 12');
  await page.getByRole('button', { name: 'Place a hold' }).click();
  await page.getByRole('cell', { name: 'case 12' }).waitFor();
  await page.getByRole('button', { name: 'Erase the request' }).click();
  await page.getByText('is under a legal hold').waitFor();
  await page.getByRole('button', { name: 'Release' }).click();
  await page.getByText('No hold stands').waitFor();
  await page.getByRole('button', { name: 'Erase the request' }).click();
  await page.getByText('Erased from 3 entries').waitFor();
  expect(await page.visit('/record/?gate=pay&id=plain-1')).toMatch(/Approved by erased-/);
});

test('every page works on a phone in dark mode', async () => {
  const page = await dashboard.tab({ viewport: PHONE, colorScheme: 'dark' });
  const audit = ['', 'log/', 'pack/', 'reconciliation/', 'erasure/'].map((tab) => `/audit/${tab}?gate=pay`);
  for (const path of ['/requests/?gate=pay', '/record/?gate=pay&id=r%2F7', ...audit]) {
    await page.visit(path);
    expect([path, await flawsOf(page)]).toEqual([path, []]);
  }
  expect(page.errors).toEqual([]);
});
