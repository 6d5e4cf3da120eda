import { gzipSync } from "node:zlib";

/** The name and the gzipped size of each file that the page fetches until its first picture. */
export async function firstDownload(page, address) {
  // With its clock stopped, the page fetches nothing ahead of need.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await page.goto(address);
  await page.locator("svg.drawing").first().waitFor();
  const measure = async (response) => [response.url().split(/[/#]/).at(-1), gzipSync(await response.body()).length];
  return Promise.all(responses.map(measure));
}
