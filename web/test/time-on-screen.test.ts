import { buildSync } from 'esbuild';
import { launchBrowser } from './support/browser';

test("the manual's timer stops in a hidden tab and while the card is scrolled away", async () => {
  const entryPoints = ['services/sdk/test/snippets/browser.ts'];
  const [script] = buildSync({ entryPoints, bundle: true, write: false, globalName: 'manual' }).outputFiles;
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.clock.install();
    await page.setContent('<article>Refund?</article><button style="margin-top: 300vh">Approve</button>');
    await page.addScriptTag({ content: script.text });
    await page.evaluate(`manual.wire(...document.body.children, (decision) => (window.sent = decision))`);

    const visibility = (value) =>
      `Object.defineProperty(document, 'visibilityState', { value: '${value}', configurable: true });
       document.dispatchEvent(new Event('visibilitychange'))`;
    const steps = [
      ['', 1],
      [visibility('hidden'), 10],
      [visibility('visible'), 2],
      ['scrollTo(0, 9999)', 20],
    ];
    for (const [change, minutes] of steps) {
      await page.evaluate(
        `${change}; new Promise((seen) => new IntersectionObserver(() => seen()).observe(document.body))`,
      );
      await page.clock.fastForward(minutes * 60_000);
    }
    await page.getByRole('button').click();
    expect(Math.round((await page.evaluate('sent.readMs')) / 60_000)).toBe(3);
  } finally {
    await browser.close();
  }
});
