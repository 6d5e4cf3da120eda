// Running a Rust program, and watching its memory.
import { link } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";

const PUSH = `fn main() {
    let mut names = vec!["Ada", "Bo"];
    let first = &names[0];
    println!("{}", names.len());
    names.push("Cy");
    println!("{first}");
}`;
const checked = (program, more = {}) => link({ lab: "regions", input: { program }, ...more });
const running = (program, step = 0) => checked(program, { view: { run: 1 }, step });
const outputOf = (page) => page.getByRole("region", { name: "Output" });

test("a rejected program is run to its fault, stepped back, and repaired as one types", async ({ lab, page }) => {
  await lab.open(checked(PUSH, { step: 99 }));
  await expect(lab.sentence).toContainText("error[E0502]");
  await lab.button("Run it").click();
  await expect(lab.sentence).toContainText("line 6 reads memory that push freed on line 5");
  await expect(lab.picture).toContainText("freed by push");
  await expect(outputOf(page)).toContainText("2");
  await lab.button("Previous step").click();
  await expect(lab.sentence).toContainText("But first still points at the memory that is gone.");
  await expect(page).toHaveURL(/step=4.*run=1|run=1.*step=4/);
  await page.reload();
  await expect(lab.sentence).toContainText("But first still points at the memory that is gone.");

  await lab.writeCode(PUSH.replace("&names[0]", "names[0]"));
  await expect(page.getByRole("heading", { name: "What happens in memory?" })).toBeVisible();
  await lab.slider.press("End");
  await expect(outputOf(page)).toContainText("Ada");
});

test("the verdict does not wait for the interpreter, and is explained by a run once that has come", async ({
  lab,
  page,
  site,
}) => {
  let letThrough;
  const isLetThrough = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/interpreter_bg.wasm", (route) => isLetThrough.then(() => route.continue()));
  await page.goto(site.url + checked(PUSH, { step: 99 }));
  await expect(lab.sentence).toContainText("error[E0502]");
  await expect(lab.sentence).not.toContainText("If it ran");
  letThrough();
  await expect(lab.sentence).toContainText("If it ran, line 6 would read memory that push freed on line 5.");
});

test("an endless loop is stopped, its earlier steps are kept, and the program can be edited", async ({ lab }) => {
  await lab.open(running("let n = 1;"));
  await lab.writeCode("let mut n = 0u64;\nloop {\nn += 1;\n}");
  await expect(lab.slider).toHaveAttribute("max", "2000000", { timeout: 60_000 });
  await lab.slider.press("End");
  await expect(lab.sentence).toContainText("it has taken 2,000,000 steps, and may never end");
  await lab.button("Previous step").click();
  await expect(lab.sentence).toContainText("n is set to 999999.");
  await lab.writeCode("let n = 1;");
  await expect(lab.slider).toHaveAttribute("max", "2");
});

test("one test of a file is chosen from a menu", async ({ lab, page }) => {
  await lab.open(running("#[test]\nfn passes() {}\n#[test]\nfn fails() {\n    assert!(1 > 2);\n}"));
  await page.getByRole("combobox", { name: "What to run" }).selectOption({ label: "fails" });
  await lab.button("Next step").click();
  await expect(lab.sentence).toContainText("Line 5 panics");
  await expect(page).toHaveURL(/test=fails/);
});

test("a picture that is too tall scrolls to what the step has changed", async ({ lab }) => {
  const lines = Array.from({ length: 13 }, (_, index) => `let text${index} = String::from("a");`);
  await lab.open(running(lines.join("\n"), 13));
  await expect(lab.picture.getByText("text12", { exact: true })).toBeInViewport();
});

for (const [where, width, height, more] of [
  ["on a laptop", 1366, 768, ""],
  ["on a phone", 390, 720, ""],
  ["in an embed", 800, 500, "&embed=1"],
]) {
  test(`a run is whole ${where}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open(running(PUSH, 99).replace("&v=2", `${more}&v=2`));
    await expect(lab.sentence).toContainText("use after free");
    for (const part of [lab.picture, lab.sentence]) await expect(part).toBeInViewport({ ratio: 0.99 });
    await expect.poll(() => page.evaluate(layoutFaults), { timeout: 5_000 }).toEqual([]);
  });
}

test("the keyboard's focus stays on the stage after “Run it anyway”", async ({ lab, page }) => {
  await lab.open("#/regions");
  await lab.button("Run it anyway").press("Enter");
  await expect(page.locator(".stage :focus")).toBeVisible();
});
