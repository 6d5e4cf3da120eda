import { gzipSync } from "node:zlib";

/**
 * Lists the name and the gzipped size of each file that the page fetches until its first live picture, fonts aside.
 * The page's clock is stopped, so that it fetches nothing ahead of need. Only the timers that are due at once run.
 */
export async function firstDownload(page, address) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  // The responses are kept by address, since a second worker gets its files from the cache.
  const responses = new Map();
  page.on("response", (response) => response.url().endsWith(".woff2") || responses.set(response.url(), response));
  await page.goto(address);
  const picture = page.locator("#app > main :is(svg.drawing, .questions)").first();
  const guideWithoutText = page.locator("#app > main.guided:not(:has(.guide :is(.prose, .signature)))");
  while (!(await picture.isVisible()) || (await guideWithoutText.isVisible())) {
    await page.clock.runFor(1);
    await page.waitForTimeout(50);
  }
  const measure = async (response) => [response.url().split(/[/#]/).at(-1), gzipSync(await response.body()).length];
  return Promise.all([...responses.values()].map(measure));
}
