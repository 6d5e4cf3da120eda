import { gzipSync } from "node:zlib";
import { link } from "../../dist/api/faultline.js";
import { linkTo, sheetOf } from "../homework.js";
import { firstDownload } from "./download.js";
import { expect, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

// docs/performance.md gives the aims, and says why they are missed. This keeps the download from growing unnoticed.
const BUDGET = 820_000;

const LINKS = { "a link with decimal keys": "#/heap?slots=a:0.5,b:1.25&erase=0&v=2" };
for (const lab of ["tenuring", "heap", "regions"]) {
  LINKS[`${lab}: its first example`] = `#/${lab}`;
  LINKS[`${lab}: a link to its bug`] = link({
    lab,
    input: largeInput(lab, 7),
    rules: "bug",
    compare: "correct",
    step: 3,
  });
  LINKS[`${lab}: a compressed link`] = link({ lab, input: largeInput(lab, 300) });
}

for (const [what, fragment] of Object.entries(LINKS)) {
  test(`${what} is live after at most 820 kB, by one module`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment);
    expect(files.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(1);
    expect(files.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(BUDGET);
  });
}

// These are made by the worker, so they need its module too.
const BUDGET_WITH_WORKER = 1_830_000;
const WORKER_LINKS = {
  "a lesson": "#/heap?lesson=heap&v=2",
  "an exercise": "#/tenuring?task=break&seed=1&v=2",
  "a homework sheet": linkTo(sheetOf("swaps")),
  "a large input": link({ lab: "heap", input: largeInput("heap", 5_000) }),
};

for (const [what, fragment] of Object.entries(WORKER_LINKS)) {
  test(`${what} is drawn after at most 1,830 kB, with the worker`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment, { needsWorker: true });
    expect(files.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(2);
    expect(files.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(BUDGET_WITH_WORKER);
  });
}

test("a program is drawn after at most 1,170 kB, by the page's module and the checker's", async ({ page, site }) => {
  const files = await firstDownload(
    page,
    site.url + link({ lab: "regions", input: { program: "let n = 1;\nlet r = &n;" } }),
  );
  const beforeEditor = files.filter(([name]) => name !== "editor.js");
  expect(files.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(2);
  expect(beforeEditor.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(1_170_000);
});

test("the home page and its three pictures take at most 50 kB, and need no wasm", async ({ page, site }) => {
  const sizes = [];
  await page.route("**/*.wasm", () => {});
  page.on(
    "response",
    (response) =>
      response.url().endsWith(".woff2") || sizes.push(response.body().then((body) => gzipSync(body).length)),
  );
  await page.goto(site.url, { waitUntil: "domcontentloaded" });
  await expect(page.locator(".card svg:visible")).toHaveCount(3);
  await expect(page.getByRole("link", { name: "Start a lesson" })).toBeInViewport({ ratio: 1 });
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(50_000);
});

for (const id of ["tenuring", "heap", "regions"]) {
  for (const [width, height] of [
    [1366, 768],
    [390, 720],
  ]) {
    test(`at ${width}x${height}, ${id} shows its picture before the wasm, and it stays where it is`, async ({
      page,
      site,
    }) => {
      let load;
      const mayLoad = new Promise((resolve) => (load = resolve));
      await page.setViewportSize({ width, height });
      await page.route("**/*.wasm", (route) => mayLoad.then(() => route.continue()));
      await page.goto(`${site.url}#/${id}`, { waitUntil: "domcontentloaded" });
      const places = async () => {
        await page.evaluate(() => document.fonts.ready);
        const texts = page.locator("h1:visible, .sentence p:visible, .drawing:visible text:visible");
        return texts.evaluateAll((all) =>
          all.map((text) => text.getBoundingClientRect()).flatMap((box) => [box.left, box.top]),
        );
      };
      const before = await places();
      expect(before.length).toBeGreaterThan(20);
      load();
      await page.getByRole("button", { name: "Next step" }).waitFor();
      await expect
        .poll(async () => Math.max(...(await places()).map((place, index) => Math.abs(place - before[index]))))
        .toBeLessThan(6);
    });
  }
}

test("another link says that it is loading, and shows no picture that is not its own", async ({ page, site }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto(`${site.url}#/heap?slots=a:1&erase=0&v=2`, { waitUntil: "commit" });
  // As a list, this waits for the style sheets that hide the other pages.
  await expect(page.getByRole("main")).toHaveText([/Loading/]);
  await expect(page.locator("svg:visible")).toHaveCount(0);
});
