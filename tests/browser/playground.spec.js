import { GRAPH, Lab, expect, plainExample, test } from "./fixtures.js";
import { ONE_COLLECTION } from "./inputs.js";

const EDITS = [
  { id: "tenuring", field: "size of object 1", text: "4000000", result: /threshold\s*1, / },
  { id: "heap", field: "Keys", text: "1 5 2 7 8 3 9", result: /direction\s*down/ },
  { id: "regions", field: "must end before of lifetime 1", text: "7", result: /conflicts\s*none/ },
];

for (const { id, field, text, result } of EDITS) {
  test(`${id}: edit, step to the end and back, share, and find the same in a new page`, async ({
    lab,
    context,
    site,
  }) => {
    await lab.open("");
    await lab.page.locator(`nav a[href="#/${id}"]`).click();
    if (id === "tenuring") await lab.button("Tuning").click();
    if (id === "regions") {
      await lab.button("Constraint graph").click();
      await lab.field("Example").selectOption("A dangling reference");
    }
    await lab.field(field).fill(text);
    await lab.hasResult(result);

    const last = Number(await lab.slider.getAttribute("max"));
    const seen = [];
    for (let step = 0; step < last; step++) {
      await expect(lab.slider).toHaveValue(`${step}`);
      seen.push(await lab.drawing());
      await lab.button("Next step").click();
    }
    await expect(lab.sentence).toContainText("Done");
    for (let step = last - 1; step >= 3; step--) {
      await lab.button("Previous step").click();
      await expect(lab.slider).toHaveValue(`${step}`);
      expect(await lab.drawing()).toEqual(seen[step]);
    }

    const address = await lab.share();
    await expect(lab.page).toHaveURL(address);
    const other = new Lab(await context.newPage(), site);
    await other.page.goto(address);
    await expect(other.slider).toHaveValue("3");
    await expect(other.sentence).toHaveText(await lab.sentence.textContent());
    await expect.poll(() => other.drawing()).toEqual(seen[3]);
  });

  test(`${id}: picture, sentence, controls and code are in view, and a phone does not scroll sideways`, async ({
    lab,
  }) => {
    await lab.open(plainExample(id));
    await lab.press("ArrowRight");
    for (const part of [lab.picture, lab.sentence, lab.slider, lab.page.locator(".code-lines code")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    await lab.page.setViewportSize({ width: 360, height: 844 });
    await expect(lab.button("Next step")).toBeInViewport({ ratio: 0.99 });
    await expect.poll(() => lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

test("the keys step, jump and play, but not from a text field", async ({ lab }) => {
  await lab.open("#/heap");
  const keys = { ArrowRight: 1, PageDown: 2, "Shift+ArrowRight": 3, PageUp: 2, End: 7, ArrowLeft: 6, Home: 0 };
  for (const [key, step] of Object.entries(keys)) {
    await lab.page.keyboard.press(key);
    await expect(lab.slider).toHaveValue(`${step}`);
  }
  await lab.field("Keys").press("End");
  await expect(lab.slider).toHaveValue("0");
  await lab.choose("Options", "20×");
  await lab.press("Space");
  await expect(lab.slider).toHaveValue("7");
  await expect(lab.button("Play")).toBeVisible();
  await lab.page.locator(".phases").getByText("choose").click();
  await expect(lab.sentence).toContainText("so it sifts up");
  await lab.press("?");
  await expect(lab.page.getByRole("dialog")).toContainText("Play or pause");
});

test("an element is chosen in the table, the tree or the array", async ({ lab }) => {
  await lab.open("#/heap");
  await lab.table();
  const instead = (mark, key) => mark.click().then(() => lab.button(`Delete ${key} instead`).click());
  const choices = [
    [() => lab.field("delete element 1").click(), 5],
    [() => instead(lab.button("2, at index 2").first(), 2), 2],
    [() => instead(lab.button("3, at index 5").last(), 3), 3],
  ];
  for (const [choose, key] of choices) {
    await choose();
    await lab.hasResult(`deleted${key}`);
    await expect(lab.input.getByRole("radio", { checked: true })).toHaveCount(1);
  }
});

test("bad input is marked, kept and remedied", async ({ lab }) => {
  await lab.open("#/heap");
  await lab.table();
  const before = await lab.drawing();
  await lab.field("key of element 3").fill("");
  await expect(lab.alert).toContainText("index 3, key: is empty");
  expect(await lab.drawing()).toEqual(before);
  await lab.field("key of element 3").fill("0.50");
  await expect(lab.alert).toContainText("index 3, key: 0.5 is smaller than its parent 5");
  await expect(lab.field("key of element 3")).toHaveValue("0.50");
  await expect(lab.field("key of element 3")).toHaveAttribute("aria-invalid", "true");
  await expect(lab.sentence).toContainText("not a min-heap");
  await lab.button("Heapify").click();
  await expect(lab.field("key of element 0")).toHaveValue("0.5");
  await lab.button("Undo").click();
  await expect(lab.field("key of element 3")).toHaveValue("0.50");

  await lab.open(GRAPH);
  await lab.choose("More inputs", "Text");
  await lab.field("Input as text").fill("regions 'a\n'a: '<img>\n'a demands 1");
  await expect(lab.alert).toContainText("line 2: constraint 1, right: the lifetime '<img> is not declared");
  await lab.button(/^Declare/).click();
  await lab.hasResult("'<img>");
  await expect(lab.page.locator("img")).toHaveCount(0);
});

test("typing in the middle of a field keeps the caret there", async ({ lab }) => {
  await lab.open(ONE_COLLECTION);
  await lab.button("All settings").click();
  await lab.field("Survivor space size").press("Home");
  await lab.page.keyboard.type("023");
  await expect(lab.field("Survivor space size")).toHaveValue("023100 B");
});

test("a damaged link leaves the work alone, and Back leaves the example rather than the step", async ({
  lab,
  page,
}) => {
  await lab.open(ONE_COLLECTION);
  await lab.button("All settings").click();
  await lab.field("Survivor space size").fill("123");
  await expect(page).toHaveURL(/capacity=123/);
  await lab.field("Example").selectOption("More survivors than fit");
  await lab.press("End");
  await expect(page).toHaveURL(/ratio=200.*step=/);
  await page.goBack();
  await expect(lab.field("Survivor space size")).toHaveValue("123");
  await page.evaluate(() => (location.hash = "#/tenuring?survivors=1:1"));
  await expect(lab.alert).toContainText("cut short");
  await expect(page).toHaveURL(/capacity=123/);
  await page.reload();
  await lab.button("All settings").click();
  await expect(lab.field("Survivor space size")).toHaveValue("123");
});

test("a small scene runs without the second module, which also imports in a page", async ({ lab, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.open(GRAPH);
  await lab.press("End");
  await expect(lab.sentence).toContainText("A conflict is reported");
  expect(fetched.filter((url) => url.includes("/api/service"))).toEqual([]);
  const scene = { lab: "heap", input: { slots: [["a", 1]], index: 0 } };
  expect(await page.evaluate(async (scene) => (await import("./api/faultline.js")).solve(scene).removed, scene)).toBe(
    "a",
  );
});
