import { readFileSync } from "node:fs";
import { counterexample, read, solve, trace } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";

async function turnTo(lab, number) {
  await lab.button(/^page \d+ of/).click();
  await lab.button(new RegExp(`^${number}\\. `)).click();
}

const told = (scene) => trace(scene).steps.map((step) => step.text).join(" ");
const totals = (scene) => [...told(scene).matchAll(/a total of (\d+)/g)].map((match) => match[1]);
const under = (scene, rules) => ({ ...scene, rules });
const passes = (scene) => trace({ ...scene, strategy: "passes" }).steps.findLast((step) => step.phase?.startsWith("pass")).phase.slice(5);
const smallest = ({ lab, rules }) => counterexample({ lab, rules }).breaks;
const sum = (numbers) => numbers.reduce((a, b) => a + b);
const key = ({ input }, id) => input.slots.find((slot) => slot[0] === id)[1];
const harm = (scene) => told(scene).match(/has (\d+ above \d+)/)[1];
const unions = (scene) => sum(told(scene).match(/outlive '|share all/g).map((word) => (word === "share all" ? 2 : 1)));
const forbidden = ({ input }) => input.forbidden["'x"][0];

/** For each page, the phrases that quote a figure, with that figure taken from the solver. */
const FIGURES = {
  tenuring: [
    ({ input }) => [`Here are ${input.survivors.length} survivors`],
    (s) => [`holds ${s.input.capacity} bytes`, `only ${s.input.ratio}%`, `reach ${totals(s)[0]} and then ${totals(s)[1]}`, "from age 1"],
    () => [],
    (s) => [`ages 1 and 2 add up to exactly ${totals(s)[1]} bytes`, `${solve(s).threshold}✓ Right. The total first passes 50 at age ${solve(s).threshold}, where it is ${totals(s)[2]}`, `${s.input.max_threshold}, the maximum`],
    (s) => [`${sum(s.input.survivors.map((row) => row[2]))} bytes are young enough for a space of ${s.input.capacity}`, `to #${solve(s).promoted.join(" and #")}, and ${solve(s).used} bytes`],
    (s) => [`threshold is ${solve(s).threshold}. Object ${told(s).match(/But (#\d) is lost/)[1]} has age ${s.input.survivors[2][1]}`, `only ${s.input.survivors[2][2]} bytes`],
    (s) => [`look at #${solve(s).kept.find((id) => solve(s).promoted.includes(id))}:`, "threshold - 1"],
    () => [],
    (s) => [`${solve(s).collections.length} collections`, `${sum(solve(s).collections.map((one) => one.died_after_promotion))} dead bytes`],
    (s) => [`threshold of ${solve(under(s, "correct")).threshold}, and the textbook’s gives ${solve(s).threshold}`],
    (s) => [`has set it to ${solve(s).collections[trace(s).steps[s.step].phase.slice(3) - 2].threshold}`, `see ${told(s).match(/(\w+) has age \d+, equal to the threshold of \d+, so it is promoted/)[1]}, a database`],
    (s) => [`best value here is ${[0, 1, 2, 3].find((max_threshold) => solve({ ...s, input: { ...s.input, max_threshold } }).collections.every((one) => !one.died_after_promotion))}.`],
    (s) => [solve(s).collections.every((one) => one.threshold === s.input.max_threshold) ? "never lowers" : "lowers it", "Java 11", "-Xmx64m"],
  ],
  heap: [
    () => [],
    (s) => [`${solve(s).slots[0][1]} is above ${solve(s).slots[2][1]}`],
    (s) => [`sift ${s.input.slots.at(-1)[1]} down`],
    (s) => [`${key(s, solve(s).removed)} was deleted`, `${solve(s).slots[1][1]} is not smaller than its parent, so it tries to sift ${solve(s).direction}`],
    (s) => [`deleted ${key(s, solve(s).removed)}, and the last element, ${key(s, "g")},`, `compared with ${key(s, "b")}`, `${{ up: "Up", down: "Down" }[solve(s).direction]}✓`],
    (s) => [`leaves ${harm(s)}`, `fewer than ${smallest(s).slots.length} elements`],
    (s) => [`come out as ${solve(s).popped.map((id) => key(s, id)).join(", ")}.`],
    (s) => [`leaves ${harm(s)}`],
    () => [],
    (s) => [`first fails on a heap of ${smallest(s).slots.length} elements`],
  ],
  regions: [
    () => [],
    (s) => [`points ${s.input.demands["'t"].join(" and ")}`, `must end before point ${forbidden(s)}`, `only point ${s.input.demands["'x"]},`],
    () => [],
    (s) => [`In pass ${told(s).match(/Pass (\d): 'x[^.]*gains points 3/)[1]}, point ${forbidden(s)}`, `takes ${passes(s)} passes`],
    (s) => [`${solve(s).violations} contains point ${forbidden(s)}`],
    (s) => [`'s gains point ${solve(s).points["'s"][0]}`, `${solve(s).violations.length || "no"} conflict is reported`],
    (s) => [solve(s).violations.length ? "the conflict is found" : "missed"],
    (s) => [`chain of ${smallest(s).edges.length - 1} constraints, but this chain has ${s.input.edges.length}`],
    () => [],
    (s) => [`sets of points ${unions(s)} times, where repeated passes do so ${passes(s) * s.input.edges.length} times`],
  ],
};

for (const [name, figures] of Object.entries(FIGURES)) {
  test(`the ${name} lesson, page by page, quotes only what the solver gives`, async ({ lab, page }) => {
    const { scenes, labels } = read(readFileSync(new URL(`../../src/labs/${name}/lessons/${name}.md`, import.meta.url)));
    expect(scenes).toHaveLength(figures.length);
    await lab.open("");
    await lab.button("Lessons").click();
    await page.locator(`dialog a[href*="lesson=${name}"]`).click();
    for (const [index, scene] of scenes.entries()) {
      await expect(page.locator(".prose .title")).toHaveText(labels[index]);
      const run = trace(scene.step < trace(scene).length ? scene : under(scene, scene.compare ?? scene.rules));
      await expect(lab.sentence).toContainText(run.steps[scene.step].text);
      for (const answer of await page.locator(".answer > button").all()) await answer.click();
      const [text, phrases] = [await page.locator(".prose").textContent(), figures[index](scene)];
      for (const phrase of phrases) expect(text).toContain(phrase);
      expect((text.match(/\d+/g) ?? []).filter((figure) => !phrases.join(" ").match(/\d+/g)?.includes(figure))).toEqual([]);
      if (index + 1 < scenes.length) await turnTo(lab, index + 2);
    }
  });
}

test("a page's scene can be edited, and neither another page nor a reload loses that", async ({ lab, page }) => {
  await lab.open("#/heap?lesson=heap&stop=4&v=1");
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
  await expect(lab.field("Survivor space")).toBeVisible();
  await lab.button("Add this scene as a page").click();
  const text = lab.field("Lesson in Markdown");
  await expect(text).toHaveValue(/## Page 1[^]*#\/heap[^]*## Page 2[^]*#\/tenuring/);
  await text.fill(`${await text.inputValue()}\n<script>alert(1)</script>\n\n![picture](pictures/a.png) [link](javascript:alert(1))`);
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
  expect(requests.filter((url) => url.includes("a.png") || !(url.startsWith(site.url) || url.startsWith("blob:")))).toEqual([]);
});
