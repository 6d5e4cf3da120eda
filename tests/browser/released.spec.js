import { rows } from "../rows.js";
import { expect, test } from "./fixtures.js";

const entries = rows("released/v1.jsonl");

test("every version 1 link and hand-in opens in the page, at its step", async ({ lab, page }) => {
  await lab.open("#/heap");
  for (const {
    name,
    text,
    shows: [{ scene, steps, line }],
  } of entries.filter(({ kind }) => ["link", "hand-in"].includes(kind))) {
    await page.evaluate((fragment) => (location.hash = fragment), text.slice(text.indexOf("#")));
    const shown = async () => {
      await page.evaluate(() => document.querySelector("#tab-Code[aria-selected=false]")?.click());
      return page.evaluate(() => ({
        lab: document.querySelector("nav [aria-current]")?.hash,
        step: document.querySelector("input[type=range]")?.valueAsNumber,
        hasLine: Boolean(document.querySelector(".listing li[aria-current]")),
        alert: document.querySelector("[role=alert]")?.textContent ?? "",
        activity: Boolean(document.querySelector(".guide :is(.prose, .signature, .copyable, textarea)")),
      }));
    };
    const { embed, predict, task, lesson, markdown, writing } = scene.activity ?? {};
    const isRead = (lesson || markdown) && !writing;
    const expected = { alert: "", activity: Boolean(task || lesson || markdown) };
    // An embed has no header, a lesson lists the code only where it speaks of it, and predicting has no slider.
    if (!embed) Object.assign(expected, { lab: `#/${scene.lab}` }, steps && !isRead && line > 0 && { hasLine: true });
    if (steps && !predict) expected.step = Math.min(scene.step, steps - 1);
    await expect.poll(shown, { message: name, intervals: [20, 50, 100] }).toMatchObject(expected);
  }
});
