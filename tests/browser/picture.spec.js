import { GRAPH, expect, test } from "./fixtures.js";
import { ONE_COLLECTION } from "./inputs.js";

async function edit(lab, fragment) {
  await lab.open(fragment);
  await lab.choose("Options", "Edit picture");
  await expect(lab.picture.locator(".editing")).toBeVisible();
}

test("an object and the desired line are dragged, and each drag is one undo", async ({ lab }) => {
  await edit(lab, ONE_COLLECTION);
  const [[first], [fourth]] = [await lab.centre(lab.button(/^#1 ·/)), await lab.centre(lab.button(/^#4 ·/))];
  await lab.drag(lab.button(/^#1 ·/), fourth - first, 6);
  await expect(lab.field("age of survivor 1")).toHaveValue("4");
  await expect(lab.field("size of survivor 1")).toHaveValue("20 B");
  await lab.button("Undo").click();
  await expect(lab.field("age of survivor 1")).toHaveValue("1");

  const { height } = await lab.button(/^#4 ·/).boundingBox();
  await lab.drag(lab.button(/^#4 ·/), 0, height / 2);
  await expect(lab.field("size of survivor 4")).toHaveValue("15 B");
  const line = await lab.button(/^Desired line/).boundingBox();
  await lab.page.mouse.move(line.x + 20, line.y + 20);
  await lab.page.mouse.down();
  await lab.page.mouse.move(line.x + 20, line.y + 20 + height / 3, { steps: 4 });
  await lab.page.mouse.up();
  await expect(lab.field("Target survivor ratio")).toHaveValue("40");

  await lab.button(/^#2 ·/).press("ArrowRight");
  await lab.page.keyboard.press("ArrowUp");
  await expect(lab.button("#2 · 26 B, at age 3")).toBeFocused();
  await expect(lab.slider).toHaveValue("0");
});

test("an object is dragged by touch", async ({ lab, page, context }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await edit(lab, ONE_COLLECTION);
  const [[x, y], [target]] = [await lab.centre(lab.button(/^#4 ·/)), await lab.centre(lab.button(/^#2 ·/))];
  const screen = await context.newCDPSession(page);
  for (const [type, at] of [["touchStart", x], ["touchMove", x - 30], ["touchMove", target], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [{ x: at, y }] : [] });
  }
  await expect(page).toHaveURL(/,4:2:30,/);
});

test("a heap key is changed in its node", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.table();
  await lab.choose("Options", "Edit picture");
  await lab.choose("More inputs", "Text");
  await lab.button("Change the key of 4").first().click();
  await expect(lab.picture.getByRole("textbox")).toBeFocused();
  await page.keyboard.type("6.5\n");
  await expect(lab.field("Keys")).toHaveValue("1 5 2 7 8 3 6.5");
  await lab.button("Change the key of 1").first().press("Enter");
  await expect(lab.picture.getByRole("textbox")).toBeFocused();
  await page.keyboard.type("0");
  await page.keyboard.press("Escape");
  await expect(lab.picture.getByRole("textbox")).toHaveCount(0);
  await expect(lab.field("Keys")).toHaveValue("1 5 2 7 8 3 6.5");
});

test("a graph is built in the picture, and its positions go into the link", async ({ lab, page }) => {
  await edit(lab, "#/regions?regions=~a,~b&demands=~b:1&v=2");
  await lab.button("+ Lifetime").click();
  const [from, to] = [
    await lab.centre(lab.button("Add a constraint from 'b")),
    await lab.centre(lab.button("Move 'a")),
  ];
  await lab.drag(lab.button("Add a constraint from 'b"), to[0] - from[0], to[1] - from[1]);
  await lab.button("Add a constraint from 'a").press("Enter");
  await lab.button("Move 'c").press("Enter");
  await expect(page).toHaveURL(/edges=~a:~b,~c:~a/);

  await lab.button("must end before").click();
  await lab.button(/^Toggle “must end before” for 'c, point 1/).click();
  await lab.hasResult("conflicts'c");

  const before = await lab.centre(lab.button("Move 'a"));
  await lab.drag(lab.button("Move 'a"), 20, -40);
  await expect(page).toHaveURL(/positions=~a:\d+:\d+/);
  // The address follows with a delay, and may still hold a position from the middle of the drag.
  await expect(page).toHaveURL(await lab.share());
  await page.reload();
  await lab.choose("Options", "Edit picture");
  await expect
    .poll(async () => Math.abs((await lab.centre(lab.button("Move 'a")))[1] - (before[1] - 40)))
    .toBeLessThan(2);

  await lab.button("Delete 'c: 'a").click();
  await lab.hasResult("conflictsnone");
  await lab.button("Delete 'b").click();
  await expect(page).toHaveURL(/regions=~a,~c&edges=&/);
});

test("a point is explained by its shortest chain, under each strategy", async ({ lab }) => {
  await lab.open(GRAPH);
  await lab.press("End");
  await lab.button(/^Explain 'r, point 4/).click();
  await expect(lab.picture).toContainText(
    /Why does 'r contain point 4\?.*'t is live at point 4.*'s equals 't.*'r outlives 's/,
  );
  for (const [strategy, line] of [
    ["worklist", "take b from its front"],
    ["components", "merge each cycle"],
  ]) {
    await lab.tab("Code");
    await lab.field("Strategy").selectOption(strategy);
    await expect(lab.code).toContainText(line);
    await expect(lab.sentence).toContainText("A conflict is reported");
  }
  await lab.button("Bug").click();
  await expect(lab.alert).toContainText("never asks");
  await lab.button("Use passes").click();
  await expect(lab.picture).toContainText("'r should contain point 4");
});

test("a collection is chosen in the chart, and a ratio in the sweep", async ({ lab }) => {
  await lab.open("#/tenuring");
  await lab.button("Tuning").click();
  await lab.field("Example").selectOption("A burst (b) that overflows");
  await lab.choose("Options", "Over time");
  await lab.button(/^Collection 4:/).click();
  await expect(lab.sentence).toContainText("The program runs on");
  await expect(lab.slider).toHaveAttribute("aria-valuetext", /GC 4$/);
  await expect(lab.picture).toContainText("Survivor 0 (to)");
  await lab.choose("Options", "Vary ratio");
  await lab.button(/^Target survivor ratio \(%\) 80:/).click();
  await expect(lab.field("Target survivor ratio")).toHaveValue("80");
});

test("draining a broken heap shows the harm, and the tree shows which way each delete sifts", async ({ lab }) => {
  await lab.open("#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:7,g:3&erase=3&v=2");
  await lab.choose("Options", "Which way?");
  await expect(lab.picture.locator('[data-tip$="sift up"]')).toHaveCount(2);
  await lab.button("Bug").click();
  await lab.table();
  await lab.choose("More inputs", "Extract all");
  await lab.press("End");
  await lab.tab("Tests");
  await expect(lab.checks).toContainText("4 was extracted before 3");
});

test("pointing at an item lights it up everywhere, and terms explain themselves", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.table();
  await lab.field("id of element 2").hover();
  await expect(lab.picture.locator("[data-lit]")).toHaveText(["2", "2"]);
  await lab.button("7, at index 3").first().hover();
  await expect(lab.input.locator("[data-lit]").getByLabel("id of element 3")).toBeVisible();
  await lab.picture.getByText("now").hover();
  await expect(page.locator("#tip")).toHaveText("The element that is being deleted or moved.");
});
