// What the heap lab has for a lecture: the trace table, the listing, and the marks that help to follow a swap.
import { readFileSync } from "node:fs";
import { link, read } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const HEAPSORT = link(read("order = max\nbase = 1\nS O R T E X A M P L E\nbuild\nsort").scenes[0]);

test("a row of the trace table leads to its step, and the table prints on one page", async ({ lab, page, context }) => {
  await lab.open(HEAPSORT);
  await lab.choose("Options", "Trace table");
  await lab.button(/^sift \[1\] X T S P L/).click();
  await expect(lab.sentence).toContainText("The whole tree is a heap now.");
  expect(await page.evaluate(layoutFaults)).toEqual([]);

  for (const label of ["Trace table", "Blank trace table"]) {
    await lab.button("Share").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("dialog").getByRole("button", { name: label, exact: true }).click(),
    ]);
    await lab.closeDialog();
    const printed = await context.newPage();
    await printed.setContent(readFileSync(await download.path(), "utf8"));
    await expect(printed.getByRole("row")).toHaveCount(17);
    const pdf = await printed.pdf({ preferCSSPageSize: true });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
    await printed.close();
  }
});

test("pointing at an element marks its parent and its children", async ({ lab }) => {
  await lab.open("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=6&v=2");
  await lab.button("5, at index 1").first().hover();
  await expect(lab.picture.locator("g[data-related]:has(> circle)")).toHaveText([/^1/, /^7/, /^8/]);
});

test("two keys that swap leave the straight line, each to its own side", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await lab.open("#/heap?slots=a:2&ops=push:b:1&step=1&v=2");
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.swerves = [];
    Element.prototype.animate = function (frames, options) {
      if (frames.translate) window.swerves.push(frames.translate[1].split(" ").map(parseFloat));
      return animate.call(this, frames, options);
    };
  });
  await lab.press("End");
  await expect.poll(() => page.evaluate(() => window.swerves.length)).toBe(4);
  const swerves = await page.evaluate(() => window.swerves);
  for (const [x, y] of swerves) expect(swerves.some(([a, b]) => Math.hypot(x + a, y + b) < 0.01)).toBe(true);
});
