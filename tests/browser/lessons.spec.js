import { LESSONS } from "../lessons.js";
import { expect, test } from "./fixtures.js";

/** Bold words with a capital are controls, but for these. */
const NO_CONTROLS = ["Fixed"];

async function turnTo(lab, number) {
  await lab.button(/^page \d+ of/).click();
  await lab.button(new RegExp(`^${number}\\. `)).click();
}

async function hasItsControls(lab) {
  const bold = await lab.page.locator(".prose strong").allTextContents();
  for (const name of bold.filter((words) => /^[A-Z]/.test(words) && !NO_CONTROLS.includes(words))) {
    const controls = ["button", "tab", "slider", "combobox"].map((role) => lab.page.getByRole(role, { name }));
    await expect(controls.reduce((all, one) => all.or(one)).first(), name).toBeVisible();
  }
}

for (const { lab: id, name, pages } of LESSONS) {
  test(`the ${name} lesson, page by page, names only controls that are there, and knows its solutions`, async ({
    lab,
    page,
  }) => {
    await lab.open("");
    await lab.button("Lessons").click();
    await page.locator(`dialog a[href^="#/${id}"][href*="lesson=${name}&"]`).click();
    for (const [index, text] of pages.entries()) {
      await expect(page.locator(".prose .title")).toHaveText(text.split("\n")[0]);
      await hasItsControls(lab);
      if (text.includes('"solution")')) {
        await lab.button("Show me").click();
        await expect(page.locator(".solution.holds")).toBeVisible();
      }
      if (index + 1 < pages.length) await turnTo(lab, index + 2);
    }
  });
}

test("Page Down alone goes through a lesson, and its end leads to the next", async ({ lab, page }) => {
  await lab.open("");
  await lab.button("Start a lesson").click();
  await page.getByRole("link", { name: "What is a heap?" }).click();
  await expect(page.locator(".prose .title")).toHaveText("Who is next?");
  const sequel = page.getByRole("link", { name: "Next lesson" });
  for (let presses = 0; !(await sequel.isVisible()); presses++) {
    expect(presses).toBeLessThan(100);
    await lab.press("PageDown");
  }
  await expect(lab.button("page 8 of 8")).toBeVisible();
  await sequel.click();
  await expect(page.locator(".prose .title")).toHaveText("A sorted waiting line");
});

test("a word lights up its object, and an answer can be pressed in the picture", async ({ lab, page }) => {
  await lab.open("#/heap?lesson=priority-queue&stop=2&v=2");
  await page.getByText("two keys under the root").hover();
  await expect(lab.picture.locator("[data-lit]")).toHaveText(["5", "3"]);
  await expect(lab.sentence).toBeEmpty();
  await lab.picture.getByText("5", { exact: true }).click();
  await expect(page.locator(".answer.broken")).toContainText("does not keep left and right in order");
  await lab.picture.getByText("3", { exact: true }).click();
  await expect(page.locator(".answer.holds")).toContainText("Either child");
});

for (const [what, address, wrong, right, found] of [
  ["cuts a pointer", "tenuring?lesson=garbage&stop=2", "Cut list", ["Cut list.next.next"], "setting it to null"],
  ["makes swaps", "heap?lesson=heap&stop=3", "Swap 9 with 4", ["Swap 9 with 2", "Swap 9 with 3"], "smaller of the two"],
  ["moves a line", "regions?lesson=borrowing&stop=6", "Move the line down", ["Move the line up"], "any copy"],
]) {
  test(`a reader ${what} by keyboard, and can start again after a wrong move`, async ({ lab, page }) => {
    await lab.open(`#/${address}&v=2`);
    await lab.button(wrong).press("Enter");
    await expect(lab.button("Show me")).toBeVisible();
    await lab.button("Start again").press("Enter");
    await expect(lab.button("Start again")).toBeHidden();
    for (const label of right) await lab.button(label).press("Enter");
    await expect(page.locator(".answer.holds")).toContainText(found);
    await page.reload();
    await expect(page.locator(".answer.holds")).toContainText(found);
  });
}

test("a page's scene can be edited, and neither another page nor a reload loses that", async ({ lab, page }) => {
  await lab.open("#/heap?lesson=heap&stop=4&v=2");
  await lab.field("Keys").fill("1 5 2 7 8 3 9");
  await expect(page).toHaveURL(/g:9/);
  await turnTo(lab, 5);
  await lab.button("Show me").click();
  await expect(page.getByText("it may have to go either way")).toBeVisible();
  await lab.button("Previous step").click();
  await expect(page).toHaveURL(/g:9/);
  await page.reload();
  await expect(page.locator(".prose .title")).toHaveText("Cancel any timer");
  await expect(lab.field("Keys")).toHaveValue("1 5 2 7 8 3 9");
});

test("a lecturer writes a lesson across labs and shares it, and its text stays text", async ({ lab, page, site }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await lab.open("#/heap");
  await lab.button("Lessons").click();
  await lab.button("Write a lesson").click();
  await lab.button("Add this scene as a page").click();
  await page.getByRole("link", { name: "Generational GC" }).click();
  await expect(lab.field("Collector")).toBeVisible();
  await lab.button("Add this scene as a page").click();
  const text = lab.field("Lesson in Markdown");
  await expect(text).toHaveValue(/## Page 1[^]*#\/heap[^]*## Page 2[^]*#\/tenuring/);
  await text.fill(
    `${await text.inputValue()}\n<script>alert(1)</script>\n\n![picture](pictures/a.png) [link](javascript:alert(1))`,
  );
  const [file] = await Promise.all([page.waitForEvent("download"), lab.button("Save the lesson").click()]);
  await lab.button("Read it").click();
  await expect(page.locator(".prose .title")).toHaveText("Page 1");

  const address = await lab.share();
  await page.goto("about:blank");
  await page.goto(address);
  await turnTo(lab, 2);
  await expect(page.locator(".prose")).toContainText("<script>alert(1)</script>");
  await expect(page.locator(".prose :is(script, img, a)")).toHaveCount(0);
  await lab.button("Lessons").click();
  await page.getByLabel("Open a lesson file").setInputFiles(await file.path());
  await expect(page.locator(".prose .title")).toHaveText("Page 1");
  expect(
    requests.filter((url) => url.includes("a.png") || !(url.startsWith(site.url) || url.startsWith("blob:"))),
  ).toEqual([]);
});

test("on a phone, the dashed line follows the finger, and a borrow that the text speaks of is drawn", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await lab.open("#/tenuring?lesson=tenuring&stop=4&v=2");
  await lab.drag(
    lab
      .button(/^Desired line/)
      .locator("rect")
      .first(),
    0,
    14,
  );
  await expect(page.locator(".solution.holds")).toBeVisible();
  await lab.open("#/regions?lesson=borrowing&stop=3&v=2");
  await expect(page.locator(".margin").getByText("first")).toBeVisible();
});
