import { fileURLToPath } from "node:url";
import { expect, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

const open = (lab, input) => lab.page.getByLabel("Open file").setInputFiles({ name: "input.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(input)) });

for (const id of ["tenuring", "heap", "regions"]) {
  test(`${id} at its limit steps, and stays under 4,000 elements`, async ({ lab, page }) => {
    await lab.open(`#/${id}`);
    await open(lab, largeInput(id));
    await expect(lab.sentence).toContainText("Done");
    await lab.press("Home");
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press("ArrowRight");
    await expect(lab.slider).toHaveValue("5");
    expect(await page.locator("*").count()).toBeLessThan(4_000);
  });
}

test("in a large heap a record is found by name, a far row is edited, and the link reopens it", async ({ lab, page }) => {
  await lab.open("#/heap");
  await open(lab, largeInput("heap", 20_000));
  await lab.field("Find by name").fill("12345");
  await expect(lab.picture.locator('[data-tip^="12345 (12345), slot"]').first()).toBeVisible();
  await page.locator(".scroller.long").evaluate((list) => (list.scrollTop = list.scrollHeight));
  await lab.field("key of slot 19999").fill("1");
  await expect(lab.alert).toContainText("slot 19999, key");
  await lab.field("key of slot 19999").fill("77777");
  await expect(lab.alert).toHaveCount(0);
  await lab.field("Find by name").fill("19999");
  await lab.button("Share").click();
  await expect(lab.field("Link")).toHaveValue(/z=/);
  const address = await lab.field("Link").inputValue();
  await page.goto("about:blank");
  await page.goto(address);
  await expect(lab.picture.locator('[data-tip^="19999 (77777), slot"]').first()).toBeVisible();
});

test("any step of a trace of millions can be reached, and idle steps skipped", async ({ lab, page }) => {
  await lab.open("#/regions");
  await page.getByLabel("Open file").setInputFiles(fileURLToPath(new URL("../data/mir/deep.mir", import.meta.url)));
  await expect(lab.sentence).toContainText("1 violation: '?2");
  await lab.slider.fill("4000000");
  // After step 1, each pass is its 3,602 printed and 3,604 implied links, and one decision.
  await expect(lab.sentence).toContainText(`Pass ${Math.ceil((4_000_000 - 1) / 7_207)}:`);
  await lab.button("Skip idle").click();
  await lab.slider.fill("8665000");
  await expect(page.locator(".count")).toContainText("8,665,000");
  await expect(lab.sentence).toContainText("Nothing changes");
  await lab.button("Next step").click();
  await expect(lab.sentence).toContainText("This is the fixed point");
  expect(await page.locator("*").count()).toBeLessThan(4_000);
});
