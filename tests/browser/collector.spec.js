// Tuning the collector by hand, and the way from a real log to a what-if.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { WORKLOAD, expect, test } from "./fixtures.js";
import { largeWorkload } from "./inputs.js";
import { layoutFaults } from "./measure.js";

const slider = (lab, name) => lab.page.getByRole("slider", { name });

test("a slider reruns at once, shows its flag, and is undone in one go", async ({ lab, page }) => {
  await lab.open(WORKLOAD);
  await expect(lab.picture).not.toContainText("promoted too early");
  await lab.press("End");
  await expect(lab.picture).toContainText(/Promoted too early\s*5.4 MB/);
  await slider(lab, "Target survivor ratio").focus();
  for (let presses = 0; presses < 10; presses++) await page.keyboard.press("ArrowRight");
  await expect(lab.input).toContainText("-XX:TargetSurvivorRatio=60");
  await expect(lab.picture).toContainText(/Promoted too early\s*0 B/);
  await expect(lab.sentence).toContainText("Done");
  await expect(page).toHaveURL(/ratio=60.*timing=hotspot/);
  await lab.button("Undo").click();
  await expect(slider(lab, "Target survivor ratio")).toHaveValue("50");

  await lab.button("Chart the costs").click();
  await slider(lab, "Survivor space").fill("4000000");
  await lab.button("All settings").click();
  await expect(lab.field("Survivor space size")).toHaveValue("4000000");
  await lab.button(/^Survivor space size .*the best value/).click();
  await expect(lab.picture).toContainText("Promoted too early: 0 B");
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
  await lab.button("Back to the memory").click();
  await expect(lab.picture).toContainText("Eden");
});

test("skipping goes from collection to collection, and the survivor spaces swap roles", async ({ lab, page }) => {
  await lab.open(WORKLOAD);
  await expect(lab.picture).toContainText("Survivor 1 (to)");
  await lab.button("Skip to the next collection").click();
  await expect(lab.sentence).toContainText("Collection 1");
  await lab.button("Skip to the next collection").click();
  await expect(lab.picture).toContainText("Survivor 0 (to)");
  await page.setViewportSize({ width: 390, height: 720 });
  await lab.choose("Options", "Skip to the next collection");
  await expect(lab.slider).toHaveAttribute("aria-valuetext", /GC 3$/);
});

test("a released workload keeps its timing, says how that differs, and can be switched", async ({ lab, page }) => {
  await lab.open("#/tenuring?objects=a:30:1,b:25:2&capacity=100&ratio=50&max_threshold=15&collections=2&v=1");
  await expect(lab.input).toContainText("HotSpot uses a new threshold at the next collection");
  await lab.hasResult(/promoted by age\s*30/);
  await lab.field("Timing").selectOption("HotSpot");
  await lab.hasResult(/promoted by age\s*0/);
  await expect(lab.field("Timing")).toBeHidden();
  await lab.button("Undo").click();
  await expect(page).toHaveURL(/collections=2&timing=simplified&v=2/);
});

test("the Java program can be saved, and its log becomes a workload to try other flags on", async ({ lab, page }) => {
  await lab.open(WORKLOAD);
  await lab.press("?");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Cache.java" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("public class Cache");
  await page.keyboard.press("Escape");

  await page
    .getByLabel("Open file")
    .setInputFiles(fileURLToPath(new URL("../../crates/labs/tenuring/src/lessons/cache.log", import.meta.url)));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your program’s objects are promoted early");
  await lab.button("Try other flags on this log").click();
  await expect(lab.input).toContainText("an estimate from a log");
  await expect(lab.picture).toContainText(/Promoted:? ?\d+ MB to \d+ MB/);
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
  await lab.button("Chart the costs").click();
  await expect(lab.picture).toContainText(/Promoted: \d+ MB to \d+ MB/);
  await expect(lab.picture).not.toContainText("best");
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
  await lab.tab("Tests");
  await expect(page.locator(".side-table")).toContainText("53 of 53");
  await lab.tab("Input");
  await slider(lab, "Max tenuring threshold").fill("1");
  await page.goto(await lab.share());
  await page.reload();
  await expect(lab.input).toContainText("an estimate from a log");
  await expect(lab.input).toContainText("-XX:MaxTenuringThreshold=1");
});

test("a workload at the limits steps, and is drawn in bands", async ({ lab, page }) => {
  await lab.open(WORKLOAD);
  await page.getByLabel("Open file").setInputFiles({
    name: "input.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(largeWorkload())),
  });
  await expect(lab.sentence).toContainText("Done. In 1,000 collections");
  await expect(lab.picture).toContainText("age 1");
  await lab.press("Shift+ArrowLeft");
  await expect(lab.sentence).toContainText("creates 200 objects");
  expect(await page.locator("*").count()).toBeLessThan(4_000);
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
});
