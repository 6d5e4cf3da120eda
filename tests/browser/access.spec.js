import { AxeBuilder } from "@axe-core/playwright";
import { fileURLToPath } from "node:url";
import { handIn, linkTo, sheetOf } from "../homework.js";
import { HEAP_WEEK, RUST_WEEK } from "../weeks.js";
import { GRAPH, expect, plainExample, test } from "./fixtures.js";
import { ONE_COLLECTION } from "./inputs.js";
import { waysFor } from "./matrix.js";

const click = (name) => (lab) => lab.button(name).click();
const see = (text) => (lab) => lab.page.getByText(text).first().waitFor();
const open = (path) => (lab) =>
  lab.page.getByLabel("Open file").setInputFiles(fileURLToPath(new URL(`../data/${path}`, import.meta.url)));
const fill = (name, text) => (lab) => lab.field(name).fill(text);
const end = (lab) => lab.press("End");
const tab = (name) => (lab) => lab.tab(name);
const teach = (name) => (lab) => lab.choose("Teach", name);
const onPhone = (lab) => lab.page.setViewportSize({ width: 390, height: 720 });

const SHEET = sheetOf("objects", "lines");

const VIEWS = {
  home: [""],
  "tenuring, compared": [
    "#/tenuring",
    click("Bug"),
    click("Compare"),
    tab("Tests"),
    end,
    see("Smallest failing input:"),
  ],
  "tenuring, over time": [ONE_COLLECTION, click("More inputs"), click("Run over time"), end, click("Options")],
  "tenuring, its costs charted": ["#/tenuring", click("Tuning"), click("Chart the costs")],
  "tenuring, being edited": [
    "#/tenuring",
    click("Tuning"),
    click("Options"),
    click("Edit picture"),
    tab("Code"),
    click("More"),
  ],
  "tenuring, its pointers being edited": ["#/tenuring", end, click("Options"), click("Edit picture")],
  "heap, operations being edited": [
    "#/heap",
    click("More inputs"),
    click("Table"),
    click("More inputs"),
    click("Extract all"),
    click("Next step"),
    click("Options"),
    click("Edit picture"),
    click("More inputs"),
  ],
  "heap, invalid": ["#/heap", (lab) => lab.field("Keys").fill("slots:\na 2\nb 1\nc 3\nindex = 0"), see("not a heap")],
  "heap, a refused key and an element's menu": [
    "#/heap",
    click("More operations"),
    click("Change key"),
    click("Go"),
    see("type one key"),
    (lab) => lab.button("5, at index 1").first().click(),
  ],
  "heap, a sort": ["#/heap?slots=1:S,2:O,3:R,4:T,5:E,6:E&ops=build,sort&order=max&base=1&step=30&v=2"],
  "heap, the chart of costs": ["#/heap?slots=1:2,2:1&ops=build&show=swaps&v=2"],
  "heap, the bug": ["#/heap", click("Bug"), tab("Code"), end, click("Why?")],
  "heap, a condition with an error": ["#/heap", (lab) => lab.condition("up", "i >"), click("Options")],
  regions: [GRAPH, end],
  "a program’s borrows": ["#/regions", see("Fixes that compile"), see("Apply")],
  "how a program is solved": ["#/regions", click("How it is solved"), end, see("Done.")],
  "regions, its tests": [GRAPH, click("Bug"), tab("Tests"), end, see("Smallest failing input:")],
  "regions, being edited": [GRAPH, click("Options"), click("Edit picture")],
  "a Rust program": [
    GRAPH,
    click("Rust program"),
    (lab) => lab.page.locator(".cm-lintRange-error").waitFor(),
    end,
    click("Which Rust?"),
  ],
  "the tests": ["#/heap", click("Bug"), tab("Tests"), click(/^Passes/)],
  share: ["#/heap", click("Share")],
  help: ["#/heap", click("Help")],
  "setting an exercise": ["#/heap", teach("Homework sheet"), click("Set a quick exercise")],
  marking: ["#/heap", teach("Mark hand-ins")],
  "writing a sheet": [
    "#/tenuring",
    (lab) => lab.addToSheet(),
    (lab) => lab.page.getByRole("dialog").getByRole("button", { name: "More" }).click(),
  ],
  "marked homework": [
    "#/heap",
    teach("Mark hand-ins"),
    fill("Your sheet", linkTo(SHEET)),
    fill("Hand-in links", handIn(SHEET, "Student 1", [])),
    click("Mark"),
    see("commonest"),
  ],
  "a sheet's front page": [linkTo(SHEET), see("For lecturers")],
  "a table to fill in": [
    linkTo(HEAP_WEEK),
    fill("Your name", "Student 1"),
    click("Start"),
    click("Next question"),
    see("After extract"),
    click("Next question"),
    see("At the start"),
  ],
  "a verdict to give": [
    linkTo(RUST_WEEK),
    fill("Your name", "Student 1"),
    click("Start"),
    (lab) => lab.field("No").check(),
    see("What would go wrong"),
  ],
  "objects to move": [linkTo(SHEET), fill("Your name", "Student 1"), click("Start"), click(/^#1/), click("Undo")],
  "lines to mark": [
    linkTo(SHEET),
    fill("Your name", "Student 1"),
    click("Start"),
    click("Next question"),
    click(/^Line 4/),
  ],
  "settings to tune": [
    linkTo(sheetOf("tune")),
    fill("Your name", "Student 1"),
    click("Start"),
    click("Check my answer"),
    see("Not yet"),
  ],
  "a sheet that is handed in": [handIn(SHEET, "Student 1", []), see("Student 1: 0")],
  "removing one's work": [
    linkTo(SHEET),
    fill("Your name", "Student 1"),
    click("Start"),
    click("question 1 of 2"),
    click("All questions"),
    click(/^Remove my work/),
  ],
  lessons: ["#/heap", click("Lessons")],
  "writing a lesson": ["#/heap", click("Lessons"), click("Write a lesson")],
  "a lesson": ["#/heap?lesson=heap&v=2", click("2"), click("4"), click("page 1 of 10")],
  "a lesson's task": ["#/tenuring?lesson=garbage&stop=3&v=2", click("Show me")],
  "an exercise": ["#/regions?task=predict&seed=1&v=2", see("Your first answer counts"), click("Next step")],
  "the way into an exercise": ["#/regions?task=predict&v=2"],
  presenting: ["#/heap", teach("Present"), (lab) => lab.page.locator(".qr").waitFor()],
  "an embed": ["#/heap?slots=a:1,b:2&erase=0&embed=1&v=2"],
  "a GC log": ["#/heap", open("gc-logs/jdk17-g1-age.log"), see("agrees with the JVM")],
  "a dump": ["#/heap", open("mir/dangling.mir"), see("Add the source file")],
  "a phone, comparing": ["#/heap", click("Bug"), click("Compare"), end, onPhone, see("Correct run")],
  "a phone, with its menu": ["#/heap", onPhone, click("Menu")],
  "a phone, with its sheet": [GRAPH, onPhone, see("How long"), tab("Code")],
};

for (const [index, [name, [fragment, ...actions]]] of Object.entries(VIEWS).entries()) {
  const themes = waysFor(index, ["light", "dark"]);
  test(`${name}: axe finds nothing in the ${themes.join(" or ")} theme, and 360 px needs no sideways scrolling`, async ({
    lab,
    page,
  }) => {
    await lab.open(fragment);
    for (const act of actions) await act(lab);
    await page.mouse.move(0, 0);
    for (const colorScheme of themes) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page })
        .options({ rules: { "label-content-name-mismatch": { enabled: true } } })
        .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"])
        .analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id}: ${node.html.slice(0, 140)}`)),
      ).toEqual([]);
    }
    if (name === "presenting") await lab.button("Stop presenting").click();
    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

test("each picture has a text equivalent that follows the step", async ({ lab }) => {
  for (const [id, state] of [
    ["tenuring", /In the old generation: db, c1, c2/],
    ["heap", /1: 4, /],
    ["regions", /'x contains 1, 2, 3, 4/],
  ]) {
    await lab.open(plainExample(id));
    await expect(lab.page).toHaveURL(new RegExp(`${id}\\?`));
    await expect(lab.picture.getByRole("group")).not.toHaveAccessibleName(state);
    await lab.press("End");
    await expect(lab.picture.getByRole("group")).toHaveAccessibleName(state);
  }
});
