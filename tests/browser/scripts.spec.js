// A program that allocates: typing it, editing its picture, and the ways on from it.
import { link } from "../../dist/api/faultline.js";
import { firstDownload } from "./download.js";
import { expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const SIZES = { eden: 100, capacity: 60, ratio: 50, max_threshold: 15 };
const linkTo = (script, more) => link({ lab: "tenuring", input: { script, ...SIZES }, ...more });
const editor = (page) => page.locator(".cm-content");

test("the lab opens on a program within its limits, and marks the line that is running", async ({
  lab,
  page,
  browser,
  site,
}) => {
  await lab.open("#/tenuring");
  await expect(editor(page)).toContainText("new Cache(20)");
  await lab.slider.fill("8");
  await expect(page.locator(".cm-line.now")).toHaveText("user = new User");

  const newcomer = await browser.newPage({ serviceWorkers: "block" });
  const files = await firstDownload(newcomer, `${site.url}#/tenuring`);
  await newcomer.close();
  // The picture does not wait for the code editor.
  const needed = files.filter(([name]) => name !== "editor.js");
  expect(needed.reduce((sum, [, size]) => sum + size, 0)).toBeLessThanOrEqual(770_000);
});

test("a typed program is drawn, keeps its mistake, and comes back after another kind of input", async ({
  lab,
  page,
}) => {
  await lab.open("#/tenuring");
  await lab.press("End");
  await lab.writeCode("Node a = new Node(1 kB);");
  await expect(lab.alert).toContainText("line 1: the object takes 1,000 bytes, but all of Eden has only 100 bytes");
  await page.getByText("More settings").click();
  await lab.field("Eden size").fill("20 kB");
  await expect(lab.picture).toContainText("1000 B of 20 kB");
  await lab.button("Survivor list").click();
  await expect(lab.field("size of survivor 1")).toHaveValue("20 B");
  await lab.button("Tuning").click();
  await expect(lab.field("size of object 1")).toHaveValue("1.8 MB");
  await lab.button("Program").click();
  await expect(editor(page)).toHaveText("Node a = new Node(1 kB);");
  await page.reload();
  await expect(editor(page)).toHaveText("Node a = new Node(1 kB);");
});

test("a pointer is made by dragging or by keys, and cut by pressing it", async ({ lab, page }) => {
  await lab.open(linkTo("a = new Node\nb = new Node", { step: 2 }));
  await lab.choose("Options", "Edit picture");
  await lab.button("Point a.next at an object").dragTo(lab.button(/^Node 2:/));
  await expect(page.locator(".cm-line").last()).toHaveText("a.next = b");
  await lab.button("Point b.next at an object").press("Enter");
  await lab.button(/^Node 1:/).press("Enter");
  await expect(page.locator(".cm-line").last()).toHaveText("b.next = a");
  await lab.button("Cut b").press("Enter");
  const { x, y } = await lab.button(/^Node 1:/).boundingBox();
  // The arrows into a box share their last stretch, so this one is pressed where it has just left its root.
  const root = await lab.button("Point a at an object").boundingBox();
  expect(root.x).toBeLessThan(x);
  await page.mouse.click(root.x + root.width + 3, Math.min(root.y + root.height / 2, y));
  await expect(page.locator(".cm-line").last()).toHaveText("a = null");
  await expect(lab.sentence).toContainText("so it is garbage");
});

test("two collectors stand side by side in a link, and counting leaks the cycle", async ({ lab, page }) => {
  await lab.open(linkTo("a = new Node\na.next = a\na = null\ngc", { step: 99 }));
  await lab.field("Collector").selectOption("Reference counting");
  await page.getByText("More settings").click();
  await lab.field("Compare with").selectOption("Copying");
  await page.goto(await lab.share());
  await page.reload();
  await expect(lab.picture).toContainText("Reference counting: 1 object, which is garbage");
  await expect(lab.picture).toContainText("Copying: 0 objects");
});

test("the missing barrier is found on a program, and mending it earns Fixed", async ({ lab, page }) => {
  await lab.open("#/tenuring");
  await lab.choose("More", "No write barrier");
  await lab.tab("Tests");
  await lab.button("Smallest failing input: 4 lines").click();
  await expect(lab.picture).toContainText("dangling");
  await lab.condition("barrier", "not not target_is_young");
  await expect(page.locator(".verdict")).toContainText("Fixed");
});

test("the sample log opens with a headline about its program", async ({ lab, page }) => {
  await lab.open("#/tenuring");
  await lab.choose("More inputs", "Sample log");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your program’s objects are promoted early");
});

test("a list of 200,000 objects steps, and shows the neighbourhood of the one in hand", async ({ lab, page }) => {
  await lab.open(linkTo("a = new Node; b = a; repeat 199999 { b.next = new Node; b = b.next }", { step: 400_000 }));
  await expect(lab.field("Find by name")).toBeVisible({ timeout: 20_000 });
  await lab.button("Next step").click();
  await expect(lab.slider).toHaveValue("400001");
  expect(await page.locator("*").count()).toBeLessThan(4_000);
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
});

for (const [width, height] of [
  [1366, 768],
  [390, 720],
]) {
  test(`at ${width}x${height} a collection, its threshold and a crash are whole`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open("#/tenuring");
    for (const act of [
      () => lab.slider.fill("14"),
      () => lab.slider.fill("18"),
      () => lab.button("Bug").click(),
      () => lab.press("End"),
      () => lab.button("Compare").click(),
    ]) {
      await act();
      await expect.poll(() => page.evaluate(layoutFaults), { message: `${act}`, timeout: 5_000 }).toEqual([]);
    }
  });
}
