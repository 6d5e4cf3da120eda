import { link } from "../../dist/api/faultline.js";
import { firstDownload } from "./download.js";
import { expect, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

const BUDGET = 550_000;

const LINKS = { "the home page": "", "a link with decimal keys": "#/heap?slots=a:0.5,b:1.25&erase=0&v=1" };
for (const lab of ["tenuring", "heap", "regions"]) {
  LINKS[`${lab}: its first example`] = `#/${lab}`;
  LINKS[`${lab}: a link to its bug`] = link({ lab, input: largeInput(lab, 7), rules: "bug", compare: "correct", step: 3 });
  LINKS[`${lab}: a compressed link`] = link({ lab, input: largeInput(lab, 300) });
}

for (const [what, fragment] of Object.entries(LINKS)) {
  test(`${what} is drawn after at most 550 kB, by one module`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment);
    expect(files.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(1);
    expect(files.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(BUDGET);
  });
}

// These are made by the worker, so they need its module too. The README gives both figures.
const BUDGET_WITH_WORKER = 1_500_000;
const WORKER_LINKS = {
  "a lesson": "#/heap?lesson=heap&v=1",
  "an exercise": "#/tenuring?task=break&seed=1&v=1",
  "a large input": link({ lab: "heap", input: largeInput("heap", 5_000) }),
};

for (const [what, fragment] of Object.entries(WORKER_LINKS)) {
  test(`${what} is drawn after at most 1.5 MB, with the worker`, async ({ page, site }) => {
    const files = await firstDownload(page, site.url + fragment, { needsWorker: true });
    expect(files.filter(([name]) => name.endsWith(".wasm"))).toHaveLength(2);
    expect(files.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(BUDGET_WITH_WORKER);
  });
}

test("the frame is shown before the wasm has come", async ({ page, site }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto(`${site.url}#/heap`, { waitUntil: "commit" });
  await expect(page.getByRole("banner")).toHaveText("Faultline");
  await expect(page.getByRole("main")).toContainText("Loading");
});
