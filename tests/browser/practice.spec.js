import { readFileSync } from "node:fs";
import { counterexample, exercise, mark } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";

async function use(lab, control, text) {
  await lab.tabTo(control);
  if (text === undefined) return lab.page.keyboard.press("Enter");
  await lab.page.keyboard.press("ControlOrMeta+a");
  await lab.page.keyboard.insertText(text);
}

/** An exercise with a seed asks for the name only now. Afterwards its question opens again, with nothing hidden. */
async function handIn(lab, score, { isSigned = false } = {}) {
  await use(lab, lab.button("Review and hand in"));
  if (!isSigned) {
    await use(lab, lab.field("Your name"), "Student 1");
    await lab.page.keyboard.press("Enter");
  }
  await use(lab, lab.button("Hand in"));
  await expect(lab.page.locator(".guide")).toContainText(score);
  const link = await lab.field("Hand-in link").inputValue();
  await use(lab, lab.button(/^1\. /));
  await expect(lab.button("Correct")).toBeVisible();
  return link;
}

async function expectNoHelp(lab) {
  await lab.tab("Code");
  await expect(lab.code.getByLabel(/^Condition/).first()).toBeVisible();
  await expect(lab.button(/^(Correct|Compare|First difference|Smallest|Passes)/)).toHaveCount(0);
}

test("predicting hides what is to come, and names the wrong rule behind a wrong answer", async ({ lab }) => {
  await lab.open("#/tenuring?survivors=1:1:30,2:2:20,3:3:6&capacity=100&ratio=50&max_threshold=15&v=2");
  await lab.choose("Teach", "Predict this run");
  await lab.press("End");
  await expect(lab.sentence).toContainText("Which age will be the threshold for promotion?");
  await lab.hasResult("hidden while you predict");
  await expect(lab.picture).not.toContainText("threshold 3");
  await expect(lab.slider).toHaveCount(0);
  await lab.picture.getByRole("button", { name: "Answer: Age 2" }).click();
  await expect(lab.sentence).toContainText(
    /Not “Age 2”, but “Age 3”\. That matches a known mistake: stopping at a total that only equals the desired size.*a total of 56/,
  );

  await lab.open("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&predict=1&step=2&v=2");
  await lab.picture.getByRole("button", { name: "Answer: Up" }).first().click();
  await expect(lab.sentence).toContainText("✓ Right. 4 is smaller than its parent");

  await lab.open("#/regions?regions=a,b&edges=a:b&demands=b:1:2&forbidden=a:3&predict=1&step=1&v=2");
  for (const point of [1, 2]) await lab.picture.getByRole("button", { name: `Answer: Point ${point}` }).click();
  await lab.button("Answer").click();
  await expect(lab.sentence).toContainText("✓ Right.");
  await lab.button("No").click();
  await expect(lab.sentence).toContainText("That matches a known mistake: going through the constraints only once.");
});

test("a run is predicted by keyboard alone, from a link for the whole class", async ({ lab, page }) => {
  await lab.open("#/heap?task=predict&v=2");
  await use(lab, lab.field("Your name"), "Student 1");
  await page.keyboard.press("Enter");
  await expectNoHelp(lab);
  let [asked, right] = [0, 0];
  while (!(await lab.sentence.textContent()).startsWith("Done")) {
    const [before, option] = [await lab.sentence.textContent(), page.locator(".quiz button").first()];
    const isAsked = (await option.count()) > 0;
    await (isAsked ? use(lab, option) : page.keyboard.press("ArrowRight"));
    await expect(lab.sentence).not.toHaveText(before);
    asked += isAsked;
    right += isAsked && (await lab.sentence.textContent()).includes("Right.");
  }
  expect(asked).toBeGreaterThan(1);
  expect(mark(await handIn(lab, `${right} of ${asked}`, { isSigned: true })).rows).toMatchObject([
    { seed: "Student 1", score: right, out_of: asked },
  ]);
});

test("rules are broken by keyboard alone", async ({ lab }) => {
  const { scene } = exercise({ lab: "tenuring", task: "break", seed: 3 });
  await lab.open("#/tenuring?task=break&seed=3&v=2");
  await expectNoHelp(lab);
  await expect(lab.field("Condition promote")).not.toBeEditable();
  await lab.tabTo(lab.page.getByRole("tab", { name: "Code" }));
  await lab.page.keyboard.press("ArrowLeft");
  await use(lab, lab.button("More inputs"));
  await use(lab, lab.button("Text"));
  await use(lab, lab.field("Input as text"), JSON.stringify(counterexample(scene).breaks));
  await handIn(lab, "1 of 1");
});

test("rules are repaired by keyboard alone, and the lecturer marks the hand-in", async ({ lab, page }) => {
  await lab.open("#/regions?task=repair&seed=3&v=2");
  await expectNoHelp(lab);
  await use(lab, lab.field("Condition again"), "grew");
  const link = await handIn(lab, "1 of 1");
  await lab.button("Bug").click();
  await lab.button("All questions").click();
  await expect(lab.field("Hand-in link")).toHaveValue(link);

  await lab.choose("Teach", "Mark hand-ins");
  await lab.field("Hand-in links").fill(`${link}\n${link.slice(0, -9)}`);
  await lab.button("Mark").click();
  await expect(page.getByRole("dialog").locator("tbody tr")).toHaveText([/cut short/, /Student 1.*1 of 1/]);
  expect(readFileSync(await lab.download("Save all as CSV"), "utf8")).toMatch(
    /\nStudent 1,1,1,1,.*,1,regions,repair,3\n/,
  );
});

test("an exercise says that invalid work is invalid, and unfinished work is handed in only by that name", async ({
  lab,
  page,
}) => {
  await lab.open("#/regions?task=repair&seed=3&name=Student&v=2");
  await lab.button("Review and hand in").click();
  await expect(lab.button("Hand in unfinished")).toBeEnabled();
  await lab.button("1. Fix this code").click();
  await lab.condition("again", "grew and");
  await lab.button("Check my answer").click();
  await expect(page.locator(".outcome")).toContainText("The answer is not valid");
  await lab.condition("again", "grew");
  await lab.button("Review and hand in").click();
  await expect(lab.button("Hand in")).toBeEnabled();
});

test("on a phone the buttons of an exercise stay in view, and bring the sentence with them", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.open("#/tenuring?task=predict&seed=3&v=2");
  await expect(lab.button("Next step")).toBeInViewport({ ratio: 0.99 });
  await lab.button("Next step").click();
  for (const part of [lab.sentence, lab.button("Age 1")]) await expect(part).toBeInViewport({ ratio: 0.99 });
});
