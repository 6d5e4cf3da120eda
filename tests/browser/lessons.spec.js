import { readFileSync } from "node:fs";
import { read, trace } from "../../dist/api/faultline.js";
import heap from "./figures/heap.js";
import regions from "./figures/regions.js";
import { under } from "./figures/shared.js";
import tenuring from "./figures/tenuring.js";
import { expect, test } from "./fixtures.js";

/** Bold words with a capital are controls, but for these. */
const NO_CONTROLS = ["Eden", "Fixed"];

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

for (const [id, lessons] of Object.entries({ tenuring, heap, regions })) {
  for (const [name, figures] of Object.entries(lessons)) {
    test(`the ${name} lesson, page by page, names only controls that are there, and quotes only what the solver gives`, async ({
      lab,
      page,
    }) => {
      const { scenes, labels } = read(
        readFileSync(new URL(`../../crates/labs/${id}/src/lessons/${name}.md`, import.meta.url)),
      );
      expect(scenes).toHaveLength(figures.length);
      await lab.open("");
      await lab.button("Lessons").click();
      await expect(page.locator(`dialog a[href^="#/${id}"]`)).toHaveCount(Object.keys(lessons).length);
      await page.locator(`dialog a[href*="lesson=${name}&"]`).click();
      for (const [index, scene] of scenes.entries()) {
        await expect(page.locator(".prose .title")).toHaveText(labels[index]);
        const step = scene.step ?? 0;
        const run = trace(step < trace(scene).length ? scene : under(scene, scene.compare ?? scene.rules));
        await expect(lab.sentence).toContainText(run.steps[step].text);
        for (const answer of await page.locator(".answer > button").all()) await answer.click();
        await hasItsControls(lab);
        const [text, phrases] = [
          (await page.locator(".prose").textContent()).replace(/ +/g, " "),
          figures[index](scene),
        ];
        for (const phrase of phrases) expect(text).toContain(String(phrase));
        expect(
          (text.match(/\d+/g) ?? []).filter((figure) => !phrases.join(" ").match(/\d+/g)?.includes(figure)),
        ).toEqual([]);
        if (index + 1 < scenes.length) await turnTo(lab, index + 2);
      }
    });
  }
}

test("Page Down alone goes through a lesson, and its end leads to the next", async ({ lab, page }) => {
  await lab.open("");
  await page.getByRole("link", { name: "Start a lesson" }).click();
  await expect(page.locator(".prose .title")).toHaveText("Who is next?");
  const sequel = page.getByRole("link", { name: "Next lesson" });
  for (let presses = 0; !(await sequel.isVisible()); presses++) {
    expect(presses).toBeLessThan(100);
    await lab.press("PageDown");
  }
  await expect(lab.button("page 8 of 8")).toBeVisible();
  await sequel.click();
  await expect(page.locator(".prose .title")).toHaveText("A queue of timers");
});

test("a page's scene can be edited, and neither another page nor a reload loses that", async ({ lab, page }) => {
  await lab.open("#/heap?lesson=heap&stop=4&v=2");
  await lab.field("Keys").fill("1 5 2 7 8 3 9");
  await expect(page).toHaveURL(/g:9/);
  await turnTo(lab, 5);
  await lab.button("Down, as after an extract").click();
  await expect(page.getByText("It has no children")).toBeVisible();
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
