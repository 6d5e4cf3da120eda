// Nothing is cut off, nothing overlaps, and the page stays calm.
import { LESSONS } from "../lessons.js";
import { GRAPH, expect, plainExample, test } from "./fixtures.js";
import { waysFor } from "./matrix.js";
import { controlsInView, layoutFaults } from "./measure.js";

const LABS = ["tenuring", "heap", "regions"];
const SIZES = [
  [1366, 768],
  [1024, 768],
  [1920, 1080],
  [390, 720],
  [844, 390],
];

const isClean = (page, message) =>
  expect.poll(() => page.evaluate(layoutFaults), { message, intervals: [50, 100, 500], timeout: 5_000 }).toEqual([]);

async function areInView(lab, ...others) {
  for (const part of [lab.picture, lab.sentence, lab.button("Next step"), ...others])
    await expect(part).toBeInViewport({ ratio: 0.99 });
}

for (const [what, address] of [
  ...LABS.map((id) => [id, `#/${id}`]),
  ["a constraint graph", GRAPH],
  ["a survivor list", "#/tenuring?survivors=1:1:20,2:2:25&capacity=100&ratio=50&max_threshold=15&v=2"],
]) {
  test(`${what} opens with at most 28 controls`, async ({ lab, page }) => {
    await lab.open(address);
    await lab.field("Example").waitFor();
    await page.waitForLoadState("networkidle");
    expect((await page.evaluate(controlsInView)).length).toBeLessThanOrEqual(28);
  });
}

test("on the smallest phone, a comparison has a picture, and a lesson has its answers in view", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  for (const id of LABS) {
    await lab.open(plainExample(id));
    await lab.button("Bug").click();
    await lab.button("Compare").click();
    await expect.poll(async () => (await page.locator(".canvas").boundingBox()).height).toBeGreaterThan(140);
  }
  await lab.open("#/tenuring?lesson=gc-log&v=2");
  await expect(page.locator(".answer")).toHaveCount(2);
  for (const answer of await page.locator(".answer > button").all())
    await expect(answer).toBeInViewport({ ratio: 0.99 });
});

for (const [index, id] of LABS.entries()) {
  for (const [width, height] of waysFor(index, SIZES, 2)) {
    test(`${id} at ${width}x${height} is whole, with each tab and when comparing`, async ({ lab, page }) => {
      await page.setViewportSize({ width, height });
      await lab.open(plainExample(id));
      for (const act of [
        () => {},
        () => lab.press("ArrowRight"),
        () => lab.button("Bug").click(),
        () => lab.press("End"),
        () => lab.button("Compare").click(),
      ]) {
        await act();
        await areInView(lab);
        await isClean(page, `${act}`);
      }
      for (const name of ["Code", "Tests", "Input"]) {
        await lab.tab(name);
        await isClean(page, name);
      }
    });
  }
}

for (const [index, { lab: id, name, pages: texts }] of LESSONS.entries()) {
  test(`the ${name} lesson opens with at most 16 controls`, async ({ lab, page }) => {
    await lab.open(`#/${id}?lesson=${name}&v=2`);
    await page.locator(".lesson .drawing").waitFor();
    const controls = await page.evaluate(controlsInView);
    expect(controls).toContain("Next step");
    expect(controls.length).toBeLessThanOrEqual(16);
  });

  for (const [width, height] of waysFor(index, SIZES)) {
    const isPresented = width === 1024 || width === 1920;
    test(`each page of the ${name} lesson is whole at ${width}x${height}${isPresented ? ", presented with a clicker" : ""}`, async ({
      lab,
      page,
    }) => {
      await page.setViewportSize({ width, height });
      const pages = texts.length;
      await lab.open(`#/${id}?lesson=${name}&stop=${pages}&v=2`);
      if (isPresented) await lab.choose("Teach", "Present");
      for (let number = pages; number >= 1; number--) {
        await expect(lab.button(`page ${number} of ${pages}`)).toBeVisible();
        for (const answer of await page.locator(".answer > button").all()) await answer.click();
        for (const part of [page.locator(".workbench > *").first(), lab.button("Next step")])
          await expect(part).toBeInViewport({ ratio: 0.99 });
        await isClean(page, `page ${number}`);
        if (isPresented)
          expect(
            await page.locator(".prose").evaluate((text) => text.scrollHeight - text.clientHeight),
            `page ${number}`,
          ).toBeLessThan(2);
        await lab.press("PageUp");
      }
    });
  }
}

test("the measuring finds text that is cut off, covered or too small", async ({ lab, page }) => {
  await lab.open("#/heap");
  await page.evaluate(() => {
    Object.assign(document.querySelector("h1").style, { width: "4rem", overflow: "hidden", whiteSpace: "nowrap" });
    document.querySelector(".sentence").style.translate = "0 5rem";
    document.querySelector(".subline").style.fontSize = "11px";
  });
  expect((await page.evaluate(layoutFaults)).join("\n")).toMatch(
    /After a delete.* is cut off[^]*The last element.* is too small[^]*overlaps/,
  );
});

for (const [width, height] of [
  [1366, 768],
  [390, 720],
]) {
  test(`at ${width}x${height}, a new row and its error are both in view`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open(`#/heap?slots=${Array.from({ length: 25 }, (_, key) => `k${key}:${key}`)}&erase=0&v=2`);
    await lab.tab("Input");
    await lab.table();
    await lab.button("+ Add element").click();
    await expect(lab.field("id of element 25")).toBeFocused();
    await lab.field("key of element 25").fill("x");
    for (const part of [lab.alert, lab.field("key of element 25")]) await expect(part).toBeInViewport({ ratio: 0.95 });
  });
}

test("on a phone, an error stays in view when the sheet is closed, and a reason appears in the picture", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await lab.open(GRAPH);
  await lab.press("End");
  await lab.button(/^Explain 'r, point 4/).click();
  await expect(lab.picture.getByText("Why does 'r contain point 4?")).toBeInViewport({ ratio: 0.99 });
  await lab.condition("again", "grew and");
  await lab.button("Close the panel").click();
  await areInView(lab, lab.alert);
});

test("on a phone, comparing switches between the two runs at one step", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await lab.open("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&vs=correct&step=7&v=2");
  await expect(lab.sentence).toContainText("no longer a heap");
  await lab.button("Correct run").click();
  await expect(lab.sentence).toContainText("a valid min-heap");
  await expect(lab.slider).toHaveValue("7");
});

test("an embedded lesson has the program and the code that it speaks of, and an exercise room for a name", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 760, height: 800 });
  await lab.open("#/regions?lesson=regions&stop=9&embed=1&v=2");
  await lab.tab("Code");
  for (const part of [page.locator(".prose"), lab.picture.getByText("x is dropped"), lab.field("Condition again")])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 360, height: 720 });
  await lab.open("#/heap?task=predict&embed=1&v=2");
  expect((await lab.field("Your name").boundingBox()).width).toBeGreaterThan(100);
});
