// Three weeks of a course, the whole way: the lecturer writes a sheet, a student does it on a phone, and the class is
// marked from a zip into a gradebook.
import { readFileSync } from "node:fs";
import { link } from "../../dist/api/faultline.js";
import { canvasGradebook, canvasLinkPage, zip } from "../course-systems.js";
import { handIn, linkTo } from "../homework.js";
import * as weeks from "../weeks.js";
import { Lab, expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

async function press(lab, ...names) {
  for (const name of names) await lab.button(name).last().click();
}

/** Adds a scene to the sheet, and gives its card. */
async function addQuestion(lab, scene, number, task) {
  if (await lab.page.getByRole("dialog").isVisible()) await lab.closeDialog();
  await lab.open(scene);
  await lab.addToSheet();
  const card = lab.page.getByRole("region", { name: `Question ${number}` });
  await card.getByLabel("Task").selectOption(task);
  return card;
}

/** Opens the lecturer's sheet on a phone, lets `work` answer it, and gives the hand-in's link. */
async function doOnAPhone({ lab, browser, site }, points, work) {
  await lab.field("Title of the sheet").fill("Week 3");
  const address = await lab.field("Link of the sheet").inputValue();
  await lab.closeDialog();
  const student = new Lab(await browser.newPage(PHONE), site);
  await student.page.goto(address);
  await expect(student.page.getByRole("heading", { level: 1 })).toHaveText("Week 3");
  await student.field("Your name").fill("Student Number1");
  await press(student, "Start");
  await work(student);
  expect(await student.page.evaluate(layoutFaults)).toEqual([]);
  await press(student, "Review and hand in", "Hand in");
  await expect(student.page.getByText(`Student Number1: ${points} of ${points} points.`)).toBeVisible();
  const handedIn = await student.field("Hand-in link").inputValue();
  await student.page.close();
  return handedIn.slice(handedIn.indexOf("#"));
}

async function expectInTheGradebook(lab, handedIn, points) {
  const roster = canvasGradebook(
    [
      ["Number1, Student", 101],
      ["Number2, Student", 102],
    ],
    points,
  );
  await lab.choose("Teach", "Mark hand-ins");
  const submissions = zip([["number1student_LATE_101_link.html", canvasLinkPage(handedIn)]]);
  await lab.field("Open files").setInputFiles([file("submissions.zip", submissions), file("grades.csv", roster)]);
  await lab.page.getByText("The gradebook: grades.csv").waitFor();
  await press(lab, "Mark");
  await expect(lab.page.getByRole("row", { name: "Student Number1" })).toContainText("late");
  const saved = readFileSync(await lab.download("Save the gradebook"), "utf8");
  expect(saved).toBe(roster.replace("login101,Group A,7.50,", `$&${points}`));
}

test("the week on heaps", async ({ lab, page, browser, site }) => {
  const letters = await addQuestion(lab, weeks.LETTERS, 1, "result");
  await letters.getByLabel("What to ask for").selectOption("extracted");
  await expect(letters).toContainText("The answer: V R R S");
  const build = await addQuestion(lab, weeks.BUILD, 2, "result");
  await build.getByLabel("What to ask for").selectOption("table");
  await expect(build.locator(".question-picture")).toBeVisible();
  await press(lab, "Add multiple choice");
  await page
    .getByRole("region", { name: "Question 3" })
    .getByLabel("Text")
    .fill("Which?\n\n- [ ] Linear\n- [x] Logarithmic");

  const handedIn = await doOnAPhone({ lab, browser, site }, 3, async (student) => {
    await student.field("The keys that are extracted, in order").fill("v, r, r, s");
    await press(student, "Next question");
    await student.page.locator(".answer-form table, .with-form table").first().waitFor();
    await student.picture.locator("svg").waitFor();
    const before = await student.drawing();
    for (const [row, cells] of [
      [2, { 2: 1, 5: 4 }],
      [1, { 1: 2, 4: 9 }],
      [0, { 0: 1, 2: 4, 5: 7 }],
    ]) {
      for (const [index, key] of Object.entries(cells))
        await student.field(`sift [${row}], index ${index}`).fill(`${key}`);
    }
    await student.press("End");
    expect(await student.drawing(), "the picture must not give the answer away").toEqual(before);
    await student.page.reload();
    await expect(student.field("sift [0], index 5")).toHaveValue("7");
    await press(student, "Next question");
    await student.field("Logarithmic").check();
  });
  await expectInTheGradebook(lab, handedIn, 3);
});

test("the week on garbage collection", async ({ lab, browser, site }) => {
  const graph = link({ lab: "tenuring", input: { script: weeks.GRAPH, collector: "copying" } });
  await expect((await addQuestion(lab, graph, 1, "garbage")).locator(".question-picture")).toContainText("Node 5");
  await expect(await addQuestion(lab, graph, 2, "result")).toContainText("The answer: 2");

  const handedIn = await doOnAPhone({ lab, browser, site }, 2, async (student) => {
    await press(student, "Node 4", "Node 3", "Done");
    await expect(student.sentence).toContainText("✓ Right.");
    await press(student, "Next part", "Node 1", "Node 2", "Node 5", "Done", "Next question");
    await student.page.getByRole("group", { name: "Your answer" }).getByRole("textbox").fill("two");
  });
  await expectInTheGradebook(lab, handedIn, 2);
});

test("the week on Rust", async ({ lab, browser, site }) => {
  await expect(await addQuestion(lab, weeks.inRust(weeks.QUEUE), 1, "verdict")).toContainText("because of line 4");
  const mending = await addQuestion(lab, weeks.inRust(weeks.QUEUE), 2, "compile");
  await expect(mending.getByLabel("Accepted output 1")).toHaveValue("10\n3");
  await mending.getByLabel("Forbid clone").check();

  const handedIn = await doOnAPhone({ lab, browser, site }, 2, async (student) => {
    await student.field("No").check();
    await expect(student.field("No")).toBeFocused();
    await student.page.getByRole("combobox", { name: "Which line" }).selectOption("4");
    await student.field("It would use memory that has been freed, or free it twice.").check();
    await press(student, "Next question");
    for (const [front, verdict] of [
      ["queue[0].clone()", "without a further clone"],
      ["7", "prints “7”"],
      ["queue[0]", "✓ Right."],
    ]) {
      await student.writeCode(weeks.QUEUE.replace("&queue[0]", front));
      await press(student, "Check my answer");
      await expect(student.page.locator(".outcome")).toContainText(verdict);
    }
  });
  await expectInTheGradebook(lab, handedIn, 2);
});

test("the files outlast a reload, and the lecturer says whose a stray hand-in is", async ({ lab, page }) => {
  const stray = zip([
    ["visitor_999_link.html", canvasLinkPage(handIn(weeks.HEAP_WEEK, "A Visitor", weeks.HEAP_ANSWERS))],
  ]);
  const text = (mark) => `Nachname;Vorname;Week 3\r\nMüller;Zoë;${mark}\r\n`;
  await lab.open("#/heap");
  await lab.choose("Teach", "Mark hand-ins");
  await lab.field("Your sheet").fill(linkTo(weeks.HEAP_WEEK));
  await lab.field("Open files").setInputFiles(file("submissions.zip", stray));
  await page.getByText("The hand-ins: 1 file").waitFor();
  await page.reload();
  await lab.choose("Teach", "Mark hand-ins");
  await lab.field("Open files").setInputFiles(file("noten.csv", Buffer.from(text(""), "latin1")));
  await page.getByText("The gradebook: noten.csv").waitFor();
  await press(lab, "Mark");
  await lab.field("The student of A Visitor").selectOption({ label: "Müller Zoë" });
  await page.getByText("1 of 1 student got a mark").waitFor();
  expect(readFileSync(await lab.download("Save the gradebook"), "latin1")).toBe(text(7));
});
