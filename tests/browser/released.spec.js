import { rows } from "../rows.js";
import { expect, test } from "./fixtures.js";

const entries = rows("released/v1.jsonl");

test("every version 1 link and hand-in opens in the page, at its step and its line", async ({ lab, page }) => {
  await lab.open("");
  for (const { name, text, shows: [{ scene, steps, line }] } of entries.filter(({ kind }) => ["link", "hand-in"].includes(kind))) {
    await page.evaluate((fragment) => (location.hash = fragment), text.slice(text.indexOf("#")));
    const shown = () =>
      page.evaluate(() => ({
        lab: document.querySelector("nav [aria-current]")?.hash,
        step: document.querySelector("input[type=range]")?.valueAsNumber,
        line: [...document.querySelectorAll(".listing li")].findIndex((line) => line.ariaCurrent) + 1,
        alert: document.querySelector("[role=alert]")?.textContent ?? "",
        activity: Boolean(document.querySelector(".activity :is(.prose, .signature, .copyable, textarea)")),
      }));
    const { embed, predict, task, lesson, markdown } = scene.activity ?? {};
    const expected = { alert: "", activity: Boolean(task || lesson || markdown) };
    // An embed has no header and no code, and predicting has no slider.
    if (!embed) Object.assign(expected, { lab: `#/${scene.lab}` }, steps && { line });
    if (steps && !predict) expected.step = Math.min(scene.step, steps - 1);
    await expect.poll(shown, { message: name, intervals: [20, 50, 100] }).toMatchObject(expected);
  }
});
