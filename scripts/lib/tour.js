// Records the home page's moving example as a GIF, for the README. ImageMagick joins the pictures.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A glide takes 400 ms, and is photographed at these moments. */
const GLIDE = [60, 120, 180, 240, 300];

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} address
 * @param {string} file
 */
export async function recordTour(browser, address, file) {
  const page = await browser.newPage({ viewport: { width: 1240, height: 768 } });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.route("**/*.wasm", () => {});
  await page.goto(address, { waitUntil: "domcontentloaded" });
  await page.locator(".example template").first().waitFor({ state: "attached" });
  await page.evaluate(() => document.fonts.ready);
  const [folder, sentence] = [mkdtempSync(join(tmpdir(), "tour-")), page.locator(".example p")];
  /** @type {string[]} */
  const frames = [];
  const photograph = async (/** @type {number} */ moment, /** @type {number} */ centiseconds) => {
    await page.evaluate((time) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = time;
      }
    }, moment);
    const path = join(folder, `${frames.length}.png`);
    await page.screenshot({ path, clip: { x: 20, y: 56, width: 1200, height: 372 } });
    frames.push("-delay", String(centiseconds), path);
  };
  for (let steps = await page.locator(".example template").count(); steps > 0; steps--) {
    await photograph(1_000, 260);
    const before = await sentence.textContent();
    while ((await sentence.textContent()) === before) await page.clock.runFor(500);
    for (const moment of GLIDE) await photograph(moment, 6);
  }
  execFileSync("magick", [...frames, "-layers", "Optimize", file]);
  rmSync(folder, { recursive: true });
}
