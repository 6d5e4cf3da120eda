import { link } from "../../dist/api/faultline.js";
import { firstDownload } from "./download.js";
import { expect, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

const BUDGET = 300_000;

for (const id of ["tenuring", "heap", "regions"]) {
  const links = { "its first example": `#/${id}`, "a link to its bug": link({ lab: id, input: largeInput(id, 7), rules: "bug", compare: "correct", step: 3 }) };
  for (const [what, fragment] of Object.entries(links)) {
    test(`${id}: ${what} is drawn after at most 300 kB, with no other lab's code`, async ({ page, site }) => {
      const files = await firstDownload(page, site.url + fragment);
      expect(files.flatMap(([name]) => name.match(/_bg\.(.*)wasm$/)?.[1] ?? []).sort()).toEqual(["", `${id}.`]);
      expect(files.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(BUDGET);
    });
  }
}

test("the frame is shown before the wasm has come", async ({ page, site }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto(`${site.url}#/heap`, { waitUntil: "commit" });
  await expect(page.getByRole("banner")).toHaveText("Faultline");
  await expect(page.getByRole("main")).toContainText("Loading");
});

test("a part that has not come in the background is fetched when it is needed", async ({ lab, page }) => {
  const blocking = [];
  await page.route(/\.(extras|regions)\.wasm$/, (route) => {
    if (route.request().resourceType() !== "xhr") return;
    blocking.push(route.request().url().split(".").at(-2));
    return route.continue();
  });
  await lab.open("#/heap");
  await lab.field("key of slot 6").fill("9.5");
  await expect(lab.result).toContainText(/direction\s*down/);
  await page.getByRole("link", { name: "Region constraints" }).click();
  await expect(lab.result).toContainText("violations");
  expect(blocking).toEqual(["extras", "regions"]);
});

test("the home page is drawn without the extras", async ({ page, site }) => {
  const files = await firstDownload(page, site.url);
  expect(files.filter(([name]) => /\.(home|extras)\./.test(name)).map(([name]) => name.split(".").at(-2))).toEqual(["home"]);
});
