// A lecturer's own sheet: writing it, doing it, and marking it.
import { readFileSync } from "node:fs";
import { link } from "../../dist/api/faultline.js";
import { MENDED, PROGRAM, QUESTIONS, handIn, inPython, linkTo, sheetOf } from "../homework.js";
import { BY_SORTING, DOWN_ONLY, deleting } from "../python.js";
import { Lab, expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const verdict = (page) => page.locator(".outcome");

async function start(lab, sheet, name = "Student 1") {
  await lab.open(linkTo(sheet));
  await lab.field("Your name").fill(name);
  await lab.button("Start").click();
  await lab.button(/^question 1 of/).waitFor();
}

async function press(lab, ...names) {
  for (const name of names) await lab.button(name).first().click();
}

test("a lecturer makes a sheet of their own scenes, and a student's hand-in is marked against it", async ({
  lab,
  page,
  browser,
  site,
}) => {
  await lab.open("#/heap?slots=a:16,b:14,c:10,d:8&ops=push:e:15&order=max&base=1&v=2");
  await lab.addToSheet();
  await lab.field("Title of the sheet").fill("Week <b>3</b>");
  await lab.field("Text").fill("## Insert **15**");
  await lab.field("Points").fill("many");
  await expect(lab.alert).toContainText("its points must be a number");
  await expect(lab.field("Link of the sheet")).toBeHidden();
  await lab.field("Points").fill("2,5");
  await lab.closeDialog();

  await lab.open(link({ lab: "regions", input: { program: PROGRAM } }));
  await page.reload();
  await lab.addToSheet();
  const second = page.getByRole("region", { name: "Question 2" });
  await expect(second.getByLabel("Task")).toHaveValue("compile");
  await second.getByLabel("names.len()").uncheck();
  const address = await lab.field("Link of the sheet").inputValue();
  const markdown = readFileSync(await lab.download("Save as Markdown"), "utf8");
  expect(markdown).toContain("- Keep lines: 4, 5\n");

  const student = new Lab(await browser.newPage(), site);
  await student.open("#/heap");
  await student.page.getByLabel("Open file").setInputFiles(textFile("homework.md", markdown));
  await expect(student.page.getByRole("heading", { level: 1 })).toHaveText("Week <b>3</b>");
  await student.page.goto(address);
  await student.field("Your name").fill("Student 1");
  await student.field("Your name").press("Enter");
  await expect(student.page.getByRole("heading", { level: 2 })).toHaveText("Insert 15");
  await press(student, /^15, at/, /^14, at/, "Done");
  await expect(student.sentence).toHaveText("✓ Right.");
  await press(student, "Next question");
  await student.writeCode(MENDED.replace("names.push(3);", ""));
  await press(student, "Check my answer");
  await expect(verdict(student.page)).toContainText("had to stay");
  await student.writeCode(MENDED);
  await press(student, "Check my answer");
  await expect(verdict(student.page)).toContainText("✓ Right.");
  await press(student, "Review and hand in", "Hand in");
  await expect(student.page.getByText("Student 1: 3.5 of 3.5 points.")).toBeVisible();
  const [file] = await Promise.all([student.page.waitForEvent("download"), press(student, "Save as a file")]);

  await lab.choose("Teach", "Mark hand-ins");
  await page
    .getByLabel("Open files")
    .setInputFiles([
      textFile(file.suggestedFilename(), readFileSync(await file.path())),
      textFile("essay.txt", "Dear lecturer"),
    ]);
  await expect(page.getByRole("dialog")).toContainText("The hand-ins: 2 files");
  await press(lab, "Mark");
  await expect(page.getByRole("row", { name: "essay.txt" })).toContainText("it holds no link");
  await expect(page.getByRole("row", { name: "Student 1" }).getByRole("cell")).toHaveText([
    `Student 1${file.suggestedFilename()}`,
    "2.5",
    "1",
    "3.5",
    "",
  ]);
  expect(readFileSync(await lab.download("Save all as CSV"), "utf8")).toContain("\nStudent 1,2.5,1,3.5,3.5,,1,");
  await student.page.close();
});

test("work comes through a reload, and is offered again in a new tab", async ({ lab, page, context, site }) => {
  const sheet = sheetOf("objects", "tune", "swaps");
  await start(lab, sheet);
  await press(lab, /^#1/, /^Move to: Survivor/, "Next question");
  await lab.field("Target survivor ratio (%)").fill("90");
  await press(lab, "Next question", /^3, at/, /^4, at/);
  await lab.button("3, at index 1").first().waitFor();
  await page.reload();
  await press(lab, "Done");
  await expect(lab.sentence).toHaveText("✓ Right.");
  await page.close({ runBeforeUnload: true });

  const later = new Lab(await context.newPage(), site);
  await later.open(linkTo(sheet));
  await press(later, "Go on with the work of Student 1");
  await later.choose("question 3 of 3", "2. A cache");
  await expect(later.field("Target survivor ratio (%)")).toHaveValue("90");
  await later.choose("question 2 of 3", "1. One collection");
  await expect(later.picture).toContainText("Survivor space: 30 of 100 bytes");
});

test("the same name gets its work back, an older tab catches up, and another lab leads back", async ({
  lab,
  page,
  context,
  site,
}) => {
  const [sheet, ratio] = [sheetOf("tune"), "Target survivor ratio (%)"];
  await start(lab, sheet);
  await lab.field(ratio).fill("70");
  await page.getByRole("link", { name: "Binary heaps" }).click();
  await page.getByRole("link", { name: "Your homework" }).click();
  await expect(lab.field(ratio)).toHaveValue("70");

  const other = new Lab(await context.newPage(), site);
  await start(other, sheet, "student 1");
  await expect(other.field(ratio)).toHaveValue("70");
  await other.field(ratio).fill("90");
  await expect(lab.field(ratio)).toHaveValue("90");
});

test("a heap is put in order by keyboard alone", async ({ lab, page }) => {
  await start(lab, sheetOf("swaps"));
  for (const name of ["4, at index 1", "3, at index 3", "Done"]) {
    await lab.tabTo(lab.button(name).first());
    await page.keyboard.press("Enter");
  }
  await expect(lab.sentence).toHaveText("✓ Right.");
  await expect(lab.button("Review and hand in")).toBeFocused();
});

test("a student's Python is judged by the tests and the search, typed or from a file", async ({ lab, page }) => {
  await start(lab, sheetOf("write"));
  await expect(page.locator(".cm-content")).toContainText("keep it a min-heap");
  await lab.writeCode(DOWN_ONLY);
  await press(lab, "Check my answer");
  await expect(verdict(page)).toContainText("known mistake: always sifting down");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "delete.py"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, BY_SORTING);
  await expect(verdict(page)).toBeEmpty();
  await press(lab, "Check my answer");
  await expect(verdict(page)).toContainText("✓ Right.", { timeout: 60_000 });
});

test("300 hand-ins are counted as they are marked, the page answers meanwhile, and endless Python stops no one else", async ({
  lab,
  page,
}) => {
  test.setTimeout(180_000);
  const sheet = sheetOf("swaps", "predict", "write");
  const programs = [deleting("while True: pass"), deleting("sum(range(10 ** 15))"), DOWN_ONLY, BY_SORTING];
  const links = Array.from({ length: 300 }, (_, number) =>
    handIn(sheet, `Student ${number}`, [
      "#/heap?moves=5-1_&v=2",
      "",
      inPython(programs[number < 100 ? 2 : Math.min(number - 100, 3)]),
    ]),
  );
  await lab.open("#/heap");
  await lab.choose("Teach", "Mark hand-ins");
  await page
    .getByLabel("Open files")
    .setInputFiles([textFile("class.txt", links.join("\n")), textFile("sheet.md", sheet)]);
  await press(lab, "Use sheet.md as my sheet");
  await expect(lab.field("Your sheet")).not.toBeEmpty();
  await press(lab, "Mark");
  // One helper waits until the line that never returns is given up.
  await expect(page.getByRole("dialog").locator(".so-far")).toHaveText(/^[12]\d\d of 300 hand-ins marked$/, {
    timeout: 90_000,
  });
  await lab.closeDialog();
  await lab.press("ArrowRight");
  await expect(lab.slider).toHaveValue("1");
  await lab.choose("Teach", "Mark hand-ins");
  await expect(page.getByRole("dialog")).toContainText("Marked 300 of 300 hand-ins", { timeout: 90_000 });
  await expect(page.locator(".mistakes li")).toHaveText([
    /^300 students.*no answer/,
    /^101 students.*always sifting down/,
    /^2 students.*never ends/,
  ]);
  await expect(page.getByRole("row", { name: "Student 299" }).getByRole("cell")).toHaveText([
    "Student 299class.txt",
    "2",
    "0",
    "4",
    "6",
    "",
  ]);
});

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [390, 720],
  [844, 390],
]) {
  test(`each kind of question is whole at ${width}x${height}, before and after its verdict`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    const kinds = Object.keys(QUESTIONS).filter((kind) => kind !== "write");
    await start(lab, sheetOf(...kinds));
    const isWhole = async (message) => {
      await page.locator(".lab:not(.stale) .drawing").waitFor();
      await expect(page.locator(".question-buttons > button").last()).toBeInViewport({ ratio: 0.99 });
      await expect.poll(() => page.evaluate(layoutFaults), { message, timeout: 5_000 }).toEqual([]);
    };
    for (const [index, kind] of kinds.entries()) {
      await lab.button(`question ${index + 1} of ${kinds.length}`).waitFor();
      await isWhole(kind);
      if (["swaps", "lines"].includes(kind)) await press(lab, "Done");
      else if (await lab.button("Check my answer").isVisible()) await press(lab, "Check my answer");
      if (!["objects", "predict"].includes(kind)) await expect(page.getByText(/✕ Not/)).toBeInViewport();
      await isWhole(`${kind}, judged`);
      await page.locator(".question-buttons > button").last().click();
    }
    await lab.button("Hand in unfinished").waitFor();
  });
}
