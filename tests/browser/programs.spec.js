// Typing a Rust program, and watching how the borrow checker solves it.
import { fileURLToPath } from "node:url";
import { link } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";
import { controlsInView, layoutFaults } from "./measure.js";

const STATEMENTS = 'let mut n = 1;\nlet r = &n;\nn = 2;\nprintln!("{r}");';
const linkTo = (program, more = {}) => link({ lab: "regions", input: { program }, ...more });
const editorOf = (page) => page.locator(".cm-content");
const underlined = (page) => page.locator(".cm-lintRange-error");

async function openFirstProgram(lab) {
  await lab.open("#/regions");
  await lab.button("How it is solved").click();
  await editorOf(lab.page).waitFor();
  await expect(lab.sentence).toContainText("works out each borrow’s lifetime");
}

test("the edition is named with the verdict, can be changed, and outlasts typing and a reload", async ({
  lab,
  page,
}) => {
  const program = "let n = { String::new().as_str() }.len();";
  await openFirstProgram(lab);
  await lab.writeCode(program);
  await lab.press("End");
  await expect(lab.sentence).toContainText("Edition 2024 gives error[E0716]");
  await page.getByRole("combobox", { name: "Edition" }).selectOption("2021");
  await expect(lab.sentence).toContainText("accepted in edition 2021");
  await lab.writeCode(`${program} let m = n;`);
  await expect(page).toHaveURL(/let\+m.*edition=2021/);
  await page.reload();
  await expect(lab.sentence).toContainText("accepted in edition 2021");
});

test("a program is typed, underlined, undone, and found again after a reload", async ({ lab, page }) => {
  await openFirstProgram(lab);
  expect((await page.evaluate(controlsInView)).length).toBeLessThanOrEqual(35);
  await expect(underlined(page)).toHaveText('names.push("Cy")');
  await expect(lab.sentence).toContainText("works out each borrow’s lifetime");

  await lab.writeCode(STATEMENTS);
  await expect(underlined(page)).toHaveText("n = 2");
  // In the editor, the keys that step only move the caret.
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("End");
  await page.keyboard.type(" let f = &raw const n;");
  await expect(lab.alert).toContainText(
    "line 1: a raw pointer (unsafe code) is outside the Rust that Faultline checks",
  );
  await expect(lab.slider).toHaveValue("0");

  await page.reload();
  await expect(editorOf(page)).toContainText("let mut n = 1; let f = &raw const n;");
  await lab.writeCode(STATEMENTS);
  await lab.press("End");
  await expect(lab.sentence).toContainText(
    "error[E0506]: line 3 assigns to n, but the shared borrow from line 2 is still needed",
  );
  await lab.button("Undo").click();
  await expect(editorOf(page)).toContainText("let f = &raw const n;");
});

test("the bug accepts a wrong program, a bar gives its reasons, and the program becomes its graph", async ({
  lab,
  page,
}) => {
  await openFirstProgram(lab);
  await lab.press("End");
  await lab.picture.getByRole("button", { name: "Why is &names this long?" }).click();
  await expect(lab.sentence).toContainText("&names reaches line 5 because it outlives first (line 3)");
  await lab.picture.getByRole("button", { name: "Why is &names this long?" }).click();
  await lab.button("Bug").click();
  await expect(lab.sentence).toContainText("wrongly accepted");
  await expect(lab.picture).toContainText("missed: push needs names mutably here");
  await expect(underlined(page)).toHaveCount(0);

  await lab.button("Constraint graph").click();
  await expect(lab.field("must end before of lifetime 1")).toHaveValue("5");
  await lab.button("Rust program").click();
  await expect(editorOf(page)).toContainText("let chosen = first;");
});

test("without CodeMirror a text area does its work, and without the checker the page says so and tries again", async ({
  page,
  site,
}) => {
  await page.route(/\/(editor\.js|checker_bg\.wasm)$/, (route) => route.fulfill({ status: 503 }));
  await page.goto(site.url + linkTo(STATEMENTS, { step: 99 }));
  await expect(page.getByRole("alert")).toContainText("the checker could not be fetched");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Run it again" }).click();
  await expect(page.getByRole("status")).toContainText("error[E0506]");
  await page.locator("code-editor textarea").fill(STATEMENTS.replace("n = 2;", ""));
  await expect(page.getByRole("status")).toContainText("accepted");
});

test("a long program is checked by the worker, and a file of Rust opens from another lab", async ({ lab, page }) => {
  await lab.open(linkTo(`${"let _padding = 0;\n".repeat(400)}${STATEMENTS}`, { step: 999 }));
  await expect(lab.sentence).toContainText("error[E0506]: line 403");
  await expect(lab.picture).toContainText("n is borrowed here");

  await lab.open("#/heap");
  await page
    .getByLabel("Open file")
    .setInputFiles(fileURLToPath(new URL("../data/pasted/regions-two-mut-borrows.rs", import.meta.url)));
  await expect(underlined(page)).toHaveText("&mut n");
});

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [390, 720],
  [844, 390],
]) {
  test(`a program at ${width}x${height} is whole, at its error and when comparing`, async ({ lab, page }) => {
    await openFirstProgram(lab);
    await page.setViewportSize({ width, height });
    for (const act of [() => lab.press("End"), () => lab.button("Bug").click(), () => lab.button("Compare").click()]) {
      await act();
      for (const part of [lab.picture, lab.sentence, lab.button("Next step")])
        await expect(part).toBeInViewport({ ratio: 0.99 });
      await expect.poll(() => page.evaluate(layoutFaults), { message: `${act}`, timeout: 5_000 }).toEqual([]);
    }
  });
}

test("a program's link opens over other work in its lab, before the checker has been fetched", async ({ lab }) => {
  await lab.open("#/regions");
  await lab.open("#/regions?program=let+a+%3D+vec!%5B1%5D%3B%0Alet+b+%3D+a%3B%0Alet+c+%3D+a%3B&step=99&v=2");
  await expect(lab.sentence).toContainText("E0382");
});
