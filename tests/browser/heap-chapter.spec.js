// A lecturer works through a textbook's chapter, live.
import { expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const CLRS = "CLRS, Sedgewick: max-heap from 1";
const array = (lab) =>
  lab.picture
    .locator("svg")
    .getAttribute("aria-label")
    .then((label) => [...label.matchAll(/\d+: (\w+)/g)].map((match) => match[1]).join(" "));

/** An operation plays by itself, so this only hurries it along. */
async function endsWith(lab, keys) {
  await expect(async () => {
    await lab.press("End");
    await expect(lab.sentence).toContainText(/done/i, { timeout: 500 });
    expect(await array(lab)).toBe(keys);
  }).toPass({ timeout: 20_000 });
}

test("keys that are no heap are built, changed by the buttons and sorted", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.field("Convention").selectOption(CLRS);
  await lab.field("Keys").fill("4 1 3 2 16 9 10 14 8 7");
  await expect(lab.picture.locator("g.broken")).toHaveCount(6);
  await lab.alert.getByRole("button", { name: "Build" }).click();
  await expect(lab.button("Pause")).toBeVisible();
  await endsWith(lab, "16 14 10 8 7 9 3 2 4 1");
  await expect(lab.picture).toContainText("14 comparisons");
  await expect(lab.picture).toContainText("7 swaps");

  await lab.button("Insert").click();
  await expect(lab.field("Key to insert")).toBeFocused();
  await page.keyboard.type("x\n");
  await expect(lab.alert).toContainText("type a number");
  await lab.field("Key to insert").fill("15");
  await page.keyboard.press("Enter");
  await expect(lab.button("Insert")).toBeFocused();
  await endsWith(lab, "16 15 10 8 14 9 3 2 4 1 7");

  await lab.button("More operations").click();
  await lab.button("Sort").click();
  await endsWith(lab, "1 2 3 4 7 8 9 10 14 15 16");
  await expect(lab.button("Insert")).toBeDisabled();
  await page.reload();
  await expect(lab.input.getByRole("listitem")).toHaveText([/^Build/, /^Insert 15/, /^Sort/]);
  await expect(lab.field("Convention").locator("option:checked")).toHaveText(CLRS);
});

test("an element's menu works by keyboard, and gives the focus back", async ({ lab, page }) => {
  await lab.open("#/heap?slots=1:T,2:S,3:R&ops=&order=max&base=1&v=2");
  const mark = lab.button("R, at index 3").first();
  await mark.press("Enter");
  await expect(lab.button("Delete R")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(mark).toBeFocused();
  await mark.press("Enter");
  await lab.picture.getByRole("button", { name: "Change key" }).press("Enter");
  await expect(lab.field("New key")).toBeFocused();
  await page.keyboard.type("X\n");
  await expect(lab.input.getByRole("listitem")).toHaveText([/^Change R to X/]);
  await endsWith(lab, "X S T");
});

test("wrong code for a build is found out in the open convention, and repaired", async ({ lab }) => {
  await lab.open("#/heap?slots=1:1,2:2&ops=build&order=max&base=1&v=2");
  await lab.choose("More", "Build swaps once");
  await lab.tab("Tests");
  await lab.button("Smallest failing input: 4 elements").click();
  await expect(lab.sentence).toContainText("the heap order broke");
  await expect(lab.page).toHaveURL(/order=max&base=1/);
  await lab.condition("deeper", "i <= size // 2");
  await expect(lab.code).toContainText("Fixed.");
});

for (const [width, height] of [
  [1366, 768],
  [390, 720],
  [844, 390],
]) {
  test(`a build, a sort and the chart are whole at ${width}x${height}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    for (const rest of ["step=0", "step=22", "step=70", "step=999", "show=comparisons"]) {
      await lab.open(
        `#/heap?slots=1:S,2:O,3:R,4:T,5:E,6:X,7:A,8:M,9:P,10:L,11:E&ops=build,sort&order=max&base=1&${rest}&v=2`,
      );
      await expect.poll(() => page.evaluate(layoutFaults), { message: rest, timeout: 5_000 }).toEqual([]);
    }
  });
}
