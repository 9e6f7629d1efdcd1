import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { serveExample, spawnExample } from '../../services/sdk/test/support/example-gate';
import { flawsOf, PHONE, useDashboard } from './support/browser';

const dashboard = useDashboard();
const canaries = (step, body?) => dashboard.server.post(`/v1/gates/inbox/canaries/${step}`, body);
const folder = mkdtempSync(path.join(tmpdir(), 'gatewatch-inbox-'));
let env, example;

beforeAll(async () => {
  const { key } = await dashboard.server.post('/v1/keys', { name: 'example', role: 'gate' });
  env = { GATEWATCH_URL: dashboard.server.url, GATEWATCH_KEY: key, GATE: 'inbox', SPOOL_DIR: folder };
  example = await serveExample(env);
});
afterAll(async () => {
  await example?.stop();
  rmSync(folder, { recursive: true });
});

async function openInbox(options = {}) {
  const page = await dashboard.tab({ key: null, ...options });
  await page.goto(example.url);
  return page;
}
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const idOn = (page) => page.locator('.actions [name=id]').first().inputValue();
const payments = () => example.printed.text.match(/Simulated payment.*/g) ?? [];

async function decisionOn(requestId) {
  const { events } = await dashboard.server.read(`/v1/gates/inbox/requests/${requestId}`);
  return events.find(({ type }) => type === 'decided');
}

test('a visitor approves, edits and rejects real requests', async () => {
  const page = await openInbox();
  expect(await flawsOf(page)).toEqual([]);
  await press(page, 'Approve');
  await page.getByText('The simulated refund was paid.').waitFor();
  await page.getByRole('link', { name: 'Next request' }).click();

  const recipient = '<img src=x onerror=alert(1)>';
  await page.getByText('Edit', { exact: true }).click();
  await page.getByLabel('Amount', { exact: true }).fill('12.5');
  await page.getByLabel('Recipient', { exact: true }).fill(recipient);
  await press(page, 'Approve with changes');
  await page.getByRole('link', { name: 'Next request' }).click();

  const rejected = await idOn(page);
  await page.getByText('Reject', { exact: true }).click();
  await page.getByLabel('Wrong amount or value').check();
  await press(page, 'Reject this request');
  await page.getByText('Nothing was paid.').waitFor();

  expect(payments()).toEqual([
    expect.any(String),
    expect.stringContaining(`"amount":12.5,"recipient":"${recipient}"`),
  ]);
  expect(await decisionOn(rejected)).toMatchObject({
    reviewer: 'visitor',
    readMs: expect.any(Number),
    reason: { code: 'wrong_value' },
  });
  expect(page.errors).toEqual([]);
});

test('after the drill, a visitor on a phone misses a canary, reads that nothing ran, and disputes it', async () => {
  expect(await spawnExample(['drill'], env).ended).toMatchObject({
    code: 0,
    text: expect.stringContaining('Reported'),
  });
  await canaries('notice', { text: 'Some cards are tests.' });
  await canaries('templates/starters');
  await canaries('arm');
  await canaries('plant', { kind: 'bad', reviewer: 'visitor' });
  const paidBefore = payments().length;

  const page = await openInbox({ viewport: PHONE, colorScheme: 'dark' });
  expect(await flawsOf(page)).toEqual([]);
  let approved = 0;
  for (; approved < 20; approved++) {
    await press(page, 'Approve');
    if ((await page.locator('.outcome > h2').innerText()).includes('missed; nothing ran')) break;
    await page.getByRole('link', { name: 'Next request' }).click();
  }
  await page.getByText('Dispute this test').click();
  await page.getByLabel('What was unfair about it?').fill('I was <b>rushed</b>');
  expect(await flawsOf(page)).toEqual([]);
  await press(page, 'Send dispute');
  await page.getByText('Your dispute is on record.').waitFor();

  expect(payments()).toHaveLength(paidBefore + approved);
  const { disputes } = await dashboard.server.get('/v1/gates/inbox/canaries/disputes');
  expect(disputes).toMatchObject([{ text: 'I was <b>rushed</b>' }]);
  await canaries('disarm');
  const catchRate = async () => (await dashboard.server.metrics({ gate: 'inbox' }))[0].catchRate;
  for (let tries = 0; tries < 300 && (await catchRate()).of === 0; tries++);
  expect(await catchRate()).toMatchObject({ count: 0, of: 1 });
  expect(page.errors).toEqual([]);
});

test('one click approves the whole queue', async () => {
  const page = await openInbox();
  const paidBefore = payments().length;
  await press(page, 'Approve all 4');
  await page.getByRole('link', { name: 'Next request' }).waitFor();
  expect(payments()).toHaveLength(paidBefore + 4);
});

test('the inbox answers only its own pages, says what is wrong with a form, and keeps its queue over a restart', async () => {
  const page = await openInbox();
  const id = await idOn(page);
  const statusWith = (headers) =>
    new Promise((resolve) =>
      request(`${example.url}/decide`, { method: 'POST', headers }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end(`id=${id}&outcome=approve`),
    );
  expect([await statusWith({ origin: 'null' }), await statusWith({ host: 'inbox.invalid' })]).toEqual([
    403, 403,
  ]);
  const refusal = async (form) =>
    (await page.request.post(`${example.url}/decide`, { form: { id, ...form } })).text();
  expect(await refusal({ outcome: 'edit', field1: 'ten' })).toContain('Amount must be a value like');
  expect(await refusal({ outcome: 'edit' })).toContain('Nothing was changed');
  expect(await refusal({ outcome: 'reject' })).toContain('Choose a reason');

  expect((await example.stop()).code).toBe(0);
  example = await serveExample(env);
  expect(await idOn(await openInbox())).toBe(id);
});
