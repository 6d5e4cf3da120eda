// Work that outlasts a tab: a student's answers, and a lecturer's sheets, lessons and hand-ins.
import { readFileSync } from "node:fs";
import { handIn, linkTo, sheetOf } from "../homework.js";
import { BY_SORTING } from "../python.js";
import { link, read } from "../../dist/api/faultline.js";
import { Lab, expect, test } from "./fixtures.js";

const RATIO = "Target survivor ratio (%)";
const SHEET = sheetOf("tune", "tune");
const HEAP = "#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3&erase=3&v=2";

const stored = (page, storage = "localStorage") =>
  page.evaluate((name) => JSON.stringify(Object.entries(window[name]).sort()), storage);
const cards = (lab) => lab.page.locator(".question-card");

async function tabAt(context, site, fragment) {
  const tab = new Lab(await context.newPage(), site);
  await tab.open(fragment);
  return tab;
}

async function start(lab) {
  await lab.open(linkTo(SHEET));
  await lab.field("Your name").fill("Student 1");
  await lab.button("Start").click();
  await lab.button("question 1 of 2").waitFor();
}

/** Gives the fragment once it holds the answer. */
async function answer(lab, ratio) {
  await lab.field(RATIO).fill(ratio);
  await expect(lab.page).toHaveURL(new RegExp(`ratio=${ratio}&|z=`));
  return new URL(await lab.share()).hash;
}

test("a bookmark from the start, Back and a reload all show the newest answers, and write nothing", async ({
  lab,
  page,
  context,
  site,
}) => {
  await start(lab);
  const bookmark = new URL(await lab.share()).hash;
  await answer(lab, "70");
  await lab.button("Next question").click();
  await lab.button("question 2 of 2").waitFor();
  await answer(lab, "80");
  const before = await stored(page);

  const other = await tabAt(context, site, bookmark);
  await expect(other.field(RATIO)).toHaveValue("70");
  await other.button("Next question").click();
  await expect(other.field(RATIO)).toHaveValue("80");
  await page.goBack();
  await lab.button("Go on with the work of Student 1").click();
  await page.reload();
  await expect(lab.field(RATIO)).toHaveValue("80");
  expect(await stored(page)).toBe(before);

  await other.field(RATIO).fill("90");
  await expect(lab.field(RATIO)).toHaveValue("90");
});

test("an answer from another computer is kept beside this one until the student chooses", async ({
  lab,
  browser,
  site,
}) => {
  const elsewhere = new Lab(await browser.newPage(), site);
  await start(elsewhere);
  const brought = await answer(elsewhere, "40");
  await elsewhere.page.close();
  await start(lab);
  await answer(lab, "70");

  await lab.open(brought);
  await expect(lab.page.getByText("There is another version of your answer to question 1")).toBeVisible();
  for (const ratio of ["70", "40"]) {
    await lab.button("Show the other version").click();
    await expect(lab.field(RATIO)).toHaveValue(ratio);
  }
  await lab.button("Keep this version").click();
  await expect(lab.button("Keep this version")).toBeHidden();
  await start(lab);
  await expect(lab.field(RATIO)).toHaveValue("40");
});

test("the next student is not offered a hand-in, and removing it leaves nothing in the browser or behind Back", async ({
  lab,
  page,
  context,
  site,
}) => {
  await start(lab);
  await answer(lab, "70");
  await page.getByRole("link", { name: "Binary heaps" }).click();
  await page.getByRole("link", { name: "Your homework" }).click();
  await lab.choose("question 1 of 2", "All questions");
  await lab.button("Hand in unfinished").click();
  await expect(lab.field("Hand-in link")).toBeVisible();
  const next = await tabAt(context, site, linkTo(SHEET));
  await next.button("Start").waitFor();
  await expect(next.page.getByText("Student 1")).toHaveCount(0);

  await lab.button("Remove my work from this computer").click();
  await lab.button("Yes, remove it").click();
  await expect(lab.alert).toContainText("has been removed");
  expect(await stored(page)).toBe("[]");
  await page.reload();
  await lab.button("Start").waitFor();
  await page.goBack();
  await lab.button("Next step").waitFor();
  await page.goBack();
  await lab.button("Start").waitFor();
  await expect(page.getByText("Student 1")).toHaveCount(0);
});

const BREAKAGES = {
  full: () => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...given) {
      if (this === localStorage) throw new DOMException("full", "QuotaExceededError");
      setItem.apply(this, given);
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  },
};

for (const [state, breakStorage] of Object.entries(BREAKAGES)) {
  test(`with its storage ${state}, the page says so, and offers a file that holds the work`, async ({ lab, page }) => {
    await page.addInitScript(breakStorage);
    await start(lab);
    await answer(lab, "70");
    await expect(lab.alert).toContainText("could not be saved in this browser");
    const [file] = await Promise.all([page.waitForEvent("download"), lab.button("Save my work as a file").click()]);
    expect(read(readFileSync(await file.path())).scenes[0].input.ratio).toBe(70);
    await lab.choose("question 1 of 2", "All questions");
    await expect(page.getByText("This browser cannot save your answers")).toBeVisible();
    await expect(page.getByText("This browser saves")).toHaveCount(0);
  });
}

test("a lecturer's tabs share one sheet, and editing another sheet keeps it", async ({ lab, page, context, site }) => {
  await lab.open(HEAP);
  const other = await tabAt(context, site, "#/tenuring");
  await lab.addToSheet();
  await lab.field("Title of the sheet").fill("Mine");
  await other.addToSheet();
  for (const tab of [other, lab]) await expect(cards(tab)).toHaveCount(2);

  await other.open(linkTo(sheetOf("swaps")));
  await other.button("For lecturers: edit this sheet").click();
  await other.field("Title of the sheet").fill("Theirs");
  await expect(lab.field("Saved sheets").getByRole("option")).toHaveText(["Theirs (1 question)", "Mine (2 questions)"]);
  await page.reload();
  await lab.choose("Teach", "Homework sheet");
  await expect(lab.field("Title of the sheet")).toHaveValue("Mine");
  await lab.field("Saved sheets").selectOption("Theirs (1 question)");
  await lab.button("Remove this sheet").click();
  await lab.button("Yes, remove it").click();
  await expect(lab.field("Title of the sheet")).toHaveValue("Mine");
});

test("another course on the same host has sheets of its own", async ({ lab, page, site }) => {
  await lab.open(HEAP);
  await lab.addToSheet();
  await expect(cards(lab)).toHaveCount(1);
  await page.route("**/other/**", async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace("/other/", "/course/") }) }),
  );
  for (const [folder, questions] of [
    [site.url.replace("/course/", "/other/"), 0],
    [`${site.url}index.html`, 1],
  ]) {
    await page.goto(`${folder}#/heap`);
    await lab.choose("Teach", "Homework sheet");
    await lab.field("Title of the sheet").waitFor();
    await expect(cards(lab)).toHaveCount(questions);
  }
});

test("lessons outlast their tab, and editing a built-in one replaces none", async ({ lab, page, context, site }) => {
  await lab.open("#/heap");
  await lab.button("Lessons").click();
  await lab.button("Write a lesson").click();
  await lab.field("Lesson in Markdown").fill("# Half a lesson");
  await lab.open("#/heap?lesson=heap&v=2");
  await lab.choose(/^page 1 of/, "Edit this lesson");
  await lab.field("Lesson in Markdown").fill("# My heap");
  await page.close();

  const later = await tabAt(context, site, "#/heap");
  await later.button("Lessons").click();
  await expect(later.button(/^Go on with/)).toHaveText(["Go on with “My heap”", "Go on with “Half a lesson”"]);
  await later.button("Go on with “Half a lesson”").click();
  await expect(later.field("Lesson in Markdown")).toHaveValue("# Half a lesson");
});

test("pasted hand-ins and their sheet come through a reload, and a student's copy of the sheet is not used", async ({
  lab,
  page,
}) => {
  const [sheet, theirs] = [sheetOf("swaps"), sheetOf("swaps").replace("Points: 2", "Points: 50")];
  await lab.open("#/heap");
  await lab.choose("Teach", "Mark hand-ins");
  await lab.field("Your sheet").fill(linkTo(sheet));
  await lab.field("Hand-in links").fill(handIn(theirs, "Student 1", ["#/heap?moves=5-1_&v=2"]));
  await page
    .getByLabel("Open files")
    .setInputFiles({ name: "homework.md", mimeType: "text/plain", buffer: Buffer.from(theirs) });
  await lab.button("Use homework.md as my sheet").waitFor();
  await page.reload();
  await lab.choose("Teach", "Mark hand-ins");
  await lab.button("Mark").click();
  await expect(page.getByRole("row", { name: "Student 1" }).getByRole("cell")).toHaveText([
    "Student 1",
    "2",
    "2",
    /^Changed/,
  ]);
  expect(await stored(page)).toBe("[]");
});

test("a lecturer's Python is in the sheet's link only if they tick the box", async ({ lab }) => {
  await lab.open(link({ ...read(HEAP).scenes[0], rules: undefined, python: BY_SORTING }));
  await lab.addToSheet();
  const python = async () =>
    read(read(await lab.field("Link of the sheet").inputValue()).scenes[0].activity.sheet.match(/#\/\S+/)[0]).scenes[0]
      .python;
  expect(await python()).toBeUndefined();
  await lab.page.getByLabel("Give students my Python").check();
  await expect.poll(python).toBe(BY_SORTING);
});
