import { gzipSync } from "node:zlib";
import { link } from "../../dist/api/faultline.js";
import { linkTo, sheetOf } from "../homework.js";
import { firstDownload } from "./download.js";
import { expect, plainExample, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

// The most bytes that a visitor fetches before the first live picture. docs/performance.md has today's figures.
const SCENE_LIMITS = { tenuring: 770_000, heap: 650_000, regions: 770_000 };
const LESSON_ALLOWANCE = 50_000;
const PROGRAM_LIMIT = 1_300_000;
const LIMIT_WITH_WORKER = 2_150_000;

const total = (files) => files.reduce((sum, [, size]) => sum + size, 0);

/** Names the wasm modules among the files. The small chunks of code that several parts share are left out. */
function modules(files) {
  const names = files.map(([name]) => name).filter((name) => name.endsWith(".wasm") && !name.startsWith("chunk_"));
  return names.map((name) => name.replace(/^split_|(_bg)?\.wasm$/g, "")).sort();
}

const LINKS = [["heap", "a link with decimal keys", "#/heap?slots=a:0.5,b:1.25&erase=0&v=2"]];
for (const lab of Object.keys(SCENE_LIMITS)) {
  LINKS.push(
    [lab, "its first plain example", plainExample(lab)],
    [lab, "a link to its bug", link({ lab, input: largeInput(lab, 7), rules: "bug", compare: "correct", step: 3 })],
    [lab, "a compressed link", link({ lab, input: largeInput(lab, 300) })],
  );
}

for (const [lab, what, fragment] of LINKS) {
  test(`${lab}: ${what} is live within its limit, and fetches no other lab`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment);
    expect(modules(files)).toEqual([lab, "page"].sort());
    expect(total(files)).toBeLessThanOrEqual(SCENE_LIMITS[lab]);
  });
}

for (const lab of Object.keys(SCENE_LIMITS)) {
  test(`a built-in lesson on ${lab} takes at most 50 kB more than a scene, and no worker`, async ({
    page,
    browser,
    site,
  }) => {
    const scene = await firstDownload(page, site.url + plainExample(lab));
    const newcomer = await browser.newPage({ serviceWorkers: "block" });
    const lesson = await firstDownload(newcomer, `${site.url}#/${lab}?lesson=${lab}&v=2`);
    await newcomer.close();
    expect(modules(lesson)).toEqual(["lesson", lab, "page"].sort());
    expect(total(lesson)).toBeLessThanOrEqual(total(scene) + LESSON_ALLOWANCE);
  });
}

const WORKER_LINKS = [
  ["an exercise", "#/tenuring?task=break&seed=1&v=2", ["guide", "messages", "page", "service", "tenuring"]],
  ["a homework sheet", linkTo(sheetOf("swaps")), ["guide", "heap", "messages", "page", "service"]],
  ["a large input", link({ lab: "heap", input: largeInput("heap", 5_000) }), ["heap", "messages", "page", "service"]],
];

for (const [what, fragment, expected] of WORKER_LINKS) {
  test(`${what} is drawn after at most 2,150 kB, with the worker`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment);
    expect(modules(files)).toEqual(expected);
    expect(total(files)).toBeLessThanOrEqual(LIMIT_WITH_WORKER);
  });
}

test("a program is drawn after at most 1,300 kB, by its lab and the checker", async ({ page, site }) => {
  const input = { program: "let n = 1;\nlet r = &n;" };
  const files = await firstDownload(page, site.url + link({ lab: "regions", input, view: { borrows: 1 } }));
  expect(modules(files)).toEqual(["checker", "page", "regions"]);
  expect(total(files.filter(([name]) => name !== "editor.js"))).toBeLessThanOrEqual(PROGRAM_LIMIT);
});

test("a dialog that cannot be fetched says so, and opens once it can", async ({ page, site }) => {
  await page.route("**/split_dialogs.wasm", (route) => route.abort());
  await page.goto(`${site.url}#/heap`);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.unroute("**/split_dialogs.wasm");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("dialog", { name: "Share" })).toBeVisible();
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
  await expect(page.getByRole("button", { name: "Start a lesson" })).toBeInViewport({ ratio: 1 });
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(50_000);
});

test("the lifetimes lab shows its first program before the wasm, and that stays where it is", async ({
  page,
  site,
}) => {
  let load;
  const mayLoad = new Promise((resolve) => (load = resolve));
  await page.route("**/*.wasm", (route) => mayLoad.then(() => route.continue()));
  await page.goto(`${site.url}#/regions`, { waitUntil: "domcontentloaded" });
  const startOf = (text) =>
    text.evaluate(async (element) => {
      await document.fonts.ready;
      const range = new Range();
      range.selectNodeContents(element);
      const [{ left, top }] = range.getClientRects();
      return [left, top];
    });
  const before = [...(await startOf(page.locator("h1:visible"))), ...(await startOf(page.locator("pre:visible")))];
  load();
  await page.getByRole("heading", { name: "This does not compile" }).waitFor();
  const after = [...(await startOf(page.locator("h1:visible"))), ...(await startOf(page.locator(".cm-line").first()))];
  expect(Math.max(...after.map((place, index) => Math.abs(place - before[index])))).toBeLessThan(6);
});

for (const id of ["tenuring", "heap"]) {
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
