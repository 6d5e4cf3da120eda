import { gzipSync } from "node:zlib";

/** The name and the gzipped size of each file that the page fetches until its first live picture, fonts aside. */
export async function firstDownload(page, address, { needsWorker = false } = {}) {
  if (!needsWorker) {
    // With its clock stopped, the page fetches nothing ahead of need.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  }
  // By address, since a second worker gets its files from the cache.
  const responses = new Map();
  page.on("response", (response) => response.url().endsWith(".woff2") || responses.set(response.url(), response));
  await page.goto(address);
  await page.locator("#app > main :is(svg.drawing, .questions)").first().waitFor();
  const measure = async (response) => [response.url().split(/[/#]/).at(-1), gzipSync(await response.body()).length];
  return Promise.all([...responses.values()].map(measure));
}
