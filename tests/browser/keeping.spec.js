// Nothing that was typed is lost. `src/page/tests/typed_work.rs` has the tests that need no browser.
import { GRAPH, Lab, WORKLOAD, expect, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";
import { paste } from "./transfer.js";

const DRAFT = "'a: 'b\n'b: 'c\n'c 'd\n'd: 'e";
const open = (page, input) =>
  page
    .getByLabel("Open file")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(input)) });

const WAYS_OUT = {
  "another example": (lab) => lab.field("Example").selectOption("A diamond"),
  Random: (lab) => lab.choose("More inputs", "Any constraints"),
  "another lab": (lab) => lab.page.getByRole("link", { name: "Binary heaps" }).click(),
  "the home page": (lab) => lab.page.getByRole("link", { name: "Faultline" }).click(),
};

for (const [way, leave] of Object.entries(WAYS_OUT)) {
  test(`a draft that does not read comes back from ${way}, with or without a reload`, async ({ lab, page }) => {
    await lab.open(GRAPH);
    await lab.choose("More inputs", "Text");
    await lab.field("Input as text").fill(DRAFT);
    const entry = await page.evaluate(() => history.state);
    await leave(lab);
    await expect.poll(() => page.evaluate(() => history.state)).not.toBe(entry);
    await expect(lab.alert).toHaveCount(0);
    await page.goBack();
    await expect(lab.field("Input as text")).toHaveValue(DRAFT);

    await page.goForward();
    await expect(lab.alert).toHaveCount(0);
    await page.reload();
    await page.locator("#app > main:not(.loading)").waitFor();
    await page.goBack();
    await expect(lab.field("Input as text")).toHaveValue(DRAFT);
    await expect(lab.alert).toContainText("a colon is missing");
  });
}

test("Back finds a draft whose entry has the same address as the next", async ({ lab, page }) => {
  await lab.open("#/regions?regions=a&step=4&v=2");
  await lab.choose("More inputs", "Text");
  await lab.field("Input as text").fill(DRAFT);
  const entry = await page.evaluate(() => history.state);
  await paste(page.locator("body"), "regions a");
  await expect.poll(() => page.evaluate(() => history.state)).not.toBe(entry);
  await expect(page).toHaveURL(/regions=a&step=4&v=2/);
  await page.goBack();
  await expect(lab.field("Input as text")).toHaveValue(DRAFT);
});

test("each lab's work, the user's own rules and their lesson come through a reload elsewhere", async ({
  lab,
  page,
}) => {
  await lab.open("#/heap");
  await lab.table();
  await lab.field("id of element 0").fill("mine");
  await lab.condition("up", "i > 5");
  await lab.button("Bug").click();
  await lab.button("Lessons").click();
  await lab.button("Write a lesson").click();
  await lab.field("Lesson in Markdown").fill("# Half a lesson");
  await lab.button("Read it").click();
  await lab.button("Edit this lesson").click();
  await lab.tab("Input");
  await expect(lab.field("id of element 0")).toHaveValue("mine");
  await lab.button("Leave").click();
  await page.getByRole("link", { name: "Generational GC" }).click();
  await expect(lab.field("Collector")).toBeVisible();

  await page.reload();
  await page.getByRole("link", { name: "Binary heaps" }).click();
  await expect(lab.field("id of element 0")).toHaveValue("mine");
  await lab.choose("More", "My code");
  await lab.tab("Code");
  await expect(lab.field("Condition up")).toHaveValue("i > 5");
  await lab.button("Lessons").click();
  await lab.button("Go on with “Half a lesson”").click();
  await expect(lab.field("Lesson in Markdown")).toHaveValue("# Half a lesson");
});

test("a reload during Play keeps the step that was reached", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open("#/tenuring");
  await page.clock.pauseAt(Date.now() + 60_000);
  await lab.button("Play").click();
  await page.clock.runFor(4_000);
  await expect(lab.slider).toHaveValue("3");
  await page.reload();
  await expect(lab.slider).toHaveValue("3");
});

test("a scene that storage cannot hold says that a reload would lose it", async ({ lab, page }) => {
  await page.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      if (value.length > 500_000) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await lab.open("#/heap");
  await open(page, largeInput("heap"));
  await expect(page.getByText("a reload would lose it")).toBeVisible();
  await lab.field("Example").selectOption("Change keys in place");
  await expect(page.getByText("a reload would lose it")).toHaveCount(0);
});

test("a double click gives one answer", async ({ lab, page }) => {
  await lab.open("#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3,g:7,h:9&erase=0&predict=1&step=2&v=2");
  await page.locator(".quiz button").first().dblclick();
  await expect(page).toHaveURL(/answers=2:1&/);
  expect(await lab.share()).toMatch(/answers=2:1&/);
});

for (const script of ["page-*/page.js", "boot-*.js", "host-*.js"]) {
  test(`if ${script} does not load, the page says so, and the rescue link has the last edit`, async ({
    page,
    site,
  }) => {
    const lab = new Lab(page, site);
    await lab.open("#/heap");
    await lab.table();
    await lab.field("id of element 0").fill("first");
    await lab.field("id of element 0").fill("last");
    await page.route(`**/${script}`, (route) => route.fulfill({ status: 503 }));
    await page.reload();
    await expect(page.getByLabel("Your work")).toHaveValue(/slots=last:1/);
  });
}

test("if the script that keeps the work does not load, the page says so", async ({ page, site }) => {
  await page.route("**/recovery-*.js", (route) => route.fulfill({ status: 503 }));
  await page.goto(`${site.url}#/heap`);
  await expect(page.getByRole("main")).toContainText("could not start");
});

test("a worker that has died is replaced, or reported if it was at work", async ({ lab, page }) => {
  await lab.open("#/heap");
  await open(page, largeInput("heap", 5_000));
  await expect(lab.sentence).toContainText("Done");
  await expect(page).toHaveURL(/z=/);
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => setTimeout(close))));
  await page.waitForFunction(async () => (await navigator.locks.query()).pending.length === 0);
  await lab.press("Home");
  await expect(lab.sentence).toContainText("min-heap of 5,000");

  await Promise.all(page.workers().map((worker) => worker.evaluate(() => void (self.onmessage = () => close()))));
  await lab.press("ArrowRight");
  await expect(lab.alert).toContainText("has stopped");
  await lab.button("Run it again").click();
  await expect(lab.slider).toHaveValue("1");
});

test("an unfinished condition can still be mended after a reload", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.condition("up", "i > 5 and");
  await page.reload();
  await lab.button("Show where").click();
  await expect(lab.field("Condition up")).toHaveValue("i > 5 and");
  await lab.condition("up", "i > 5");
  await expect(lab.sentence).toContainText("min-heap of 7");
});

test("a reload that took an earlier address of the entry still finds the latest work", async ({ lab, page }) => {
  await lab.open("#/heap");
  await expect(page).toHaveURL(/slots=a:1/);
  await lab.table();
  const earlier = page.url();
  for (const id of ["first", "second", "third"]) {
    await lab.field("id of element 0").fill(id);
    await expect(page).toHaveURL(new RegExp(`slots=${id}:1`));
  }
  // This is how Chromium leaves an entry whose address was written while its reload was under way.
  await page.evaluate((address) => history.replaceState(null, "", address), earlier);
  await page.reload();
  await expect(lab.field("id of element 0")).toHaveValue("third");
});

test("an edit that has not been drawn yet is kept when the page is left", async ({ lab, page }) => {
  await lab.open("#/heap");
  await expect(page).toHaveURL(/slots=a:1/);
  await lab.table();
  const kept = await lab.field("id of element 0").evaluate((field) => {
    field.value = "undrawn";
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    dispatchEvent(new Event("pagehide"));
    return window.keptWork(history.state);
  });
  expect(kept).toContain("slots=undrawn:1");
});

test("a key that is being inserted outlasts Ctrl+Z, another tab of the panel and a reload", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.button("Insert").click();
  await page.keyboard.type("42");
  await page.keyboard.press("ControlOrMeta+z");
  await lab.tab("Code");
  await lab.tab("Input");
  await expect(lab.field("Key to insert")).toHaveValue("42");
  await page.reload();
  await lab.field("Key to insert").press("Enter");
  await expect(lab.input.getByRole("listitem").last()).toContainText("Insert 42");
  await expect(lab.field("Key to insert")).toHaveCount(0);
});

test("the menus offer the input and the code that were typed earlier, even after a reload", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.field("Keys").fill("1 2 3 # mine");
  await lab.field("Example").selectOption("Change keys in place");
  await lab.condition("up", "i > 5");
  await lab.button("Bug").click();
  await lab.condition("up", "i > 6");
  await page.reload();
  await lab.field("Example").selectOption("1 2 3 # mine");
  await expect(lab.field("Keys")).toHaveValue("1 2 3 # mine");
  await lab.tab("Code");
  await lab.field("Code that you wrote earlier").selectOption("up: i > 5");
  await expect(lab.field("Condition up")).toHaveValue("i > 5");
});

test("two drags of a slider are undone one by one", async ({ lab, page }) => {
  await lab.open(WORKLOAD);
  const slider = page.locator(".slider > input").first();
  const values = [];
  for (const distance of [40, -80]) {
    values.unshift(await slider.inputValue());
    await lab.drag(slider, distance, 0);
    await expect(slider).not.toHaveValue(values[0]);
  }
  for (const value of values) {
    await lab.button("Undo").click();
    await expect(slider).toHaveValue(value);
  }
});
