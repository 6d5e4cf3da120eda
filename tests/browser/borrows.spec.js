// A program's Borrows view: the lanes beside the editor, the verdict, and the fixes.
import { link } from "../../dist/api/faultline.js";
import { expect, test } from "./fixtures.js";
import { controlsInView, layoutFaults } from "./measure.js";

const SERVER = `struct Server { sessions: Vec<String>, log: Vec<String> }

impl Server {
    fn note(&mut self, text: &str) {
        self.log.push(text.to_string());
    }

    // Every session is told of the shutdown, and that is written to the log, so that the operator can see it later.
    fn shut_down(&mut self, reason: String) {
        for session in self.sessions.iter_mut() {
            session.push_str(&reason);
            self.note(&format!("closing a session because of {reason}, with our apologies to whoever was using it"));
        }
    }
}`;
const borrowsOf = (program) => link({ lab: "regions", input: { program }, view: { borrows: 1 } });
const editorOf = (page) => page.locator(".cm-content");
const lineOf = (page, text) => page.locator(".cm-line", { hasText: text });

test("the lab opens on a program with its lanes and its error, and the graph is one click away", async ({
  lab,
  page,
}) => {
  await lab.open("#/regions");
  await expect(lab.sentence).toContainText("push takes &mut self, so no other borrow of names may be in use.");
  await expect(lab.picture).toContainText("first borrows names");
  await expect(lab.input.getByRole("textbox")).toContainText("let first = &names[0];");
  await expect(page.getByText("let first = &names[0];", { exact: true }).filter({ visible: true })).toHaveCount(1);
  await expect(lab.slider).toHaveCount(0);
  await expect(lab.button("Bug")).toHaveCount(0);
  expect((await page.evaluate(controlsInView)).length).toBeLessThanOrEqual(28);
  await lab.button("Constraint graph").click();
  await expect(lab.field("must end before of lifetime 1")).toHaveValue("5");
});

test("the other views say that wrong code is chosen, and follow it", async ({ lab, page }) => {
  await lab.open("#/regions");
  await lab.button("How it is solved").click();
  await lab.button("Bug").click();
  await lab.button("Run it").click();
  await expect(page.getByText("The checker is set to “Bug”. It has wrongly accepted this program.")).toBeVisible();
  await lab.button("Borrows").click();
  await expect(lab.sentence).toContainText("This is wrongly accepted");
  await lab.button("Use the correct checker").click();
  await expect(lab.sentence).toContainText("This does not compile");
});

test("pointing at a variable, or resting the caret in it, says what may be done with it", async ({ lab, page }) => {
  await lab.open(borrowsOf("let mut n = 1;\nlet r = &n;\nn.max(2);\nr.max(&2);\nn += 1;"));
  await expect(lab.sentence).toContainText("This compiles");
  const card = page.getByRole("tooltip");
  await lineOf(page, "n.max(2)").hover({ position: { x: 12, y: 12 } });
  await expect(card).toContainText("Cannot write:It is borrowed by r, from line 2 to line 4.");
  await page.mouse.move(0, 0);
  await expect(card).toHaveCount(0);
  await editorOf(page).press("ControlOrMeta+End");
  await page.keyboard.press("Home");
  await expect(card).toContainText("n: i32 on line 5");
  await expect(card).toContainText("Can write");
});

test("while the text does not parse, the last lanes stay, dimmed, and the error is underlined", async ({
  lab,
  page,
}) => {
  await lab.open(borrowsOf("let v = vec![1];\nlet r = &v;\nr.len();"));
  await expect(lab.picture).toContainText("& r");
  await editorOf(page).press("ControlOrMeta+End");
  await page.keyboard.type(" let = ");
  await expect(lab.alert).toContainText("line 3");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  await expect(lab.picture).toContainText("& r");
  await expect(lab.picture.locator(".canvas")).toHaveCSS("opacity", "0.35");
});

test("in a long program the lanes are beside their lines wherever it is scrolled to", async ({ lab, page }) => {
  const part = (n) =>
    `fn part${n}() {\n    // ${"a long remark ".repeat(9)}\n    let text${n} = String::new();\n    drop(text${n});\n}`;
  await lab.open(borrowsOf(Array.from({ length: 120 }, (_, n) => part(n)).join("\n")));
  await expect(lab.sentence).toContainText("This compiles");
  await editorOf(page).press("ControlOrMeta+End");
  const distance = async () => {
    const [[, line], [, name]] = [
      await lab.centre(lineOf(page, "let text119")),
      await lab.centre(lab.picture.locator("svg").getByText("text119", { exact: true })),
    ];
    return Math.abs(line - name);
  };
  await expect.poll(distance).toBeLessThan(2);
  expect(await lab.picture.locator("g").count()).toBeLessThan(200);
});

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [390, 720],
  [375, 553],
  [844, 390],
]) {
  test(`at ${width}x${height} the line of the error is whole and beside its mark, and a fix is applied and undone`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await lab.open(borrowsOf(SERVER));
    await expect(lab.sentence).toContainText("so it borrows all of self");
    const line = lineOf(page, "self.note(");
    await expect(line).toBeInViewport({ ratio: 0.5 });
    expect(await line.evaluate((element) => element.scrollWidth - element.clientWidth)).toBeLessThanOrEqual(0);
    const offset = async () => (await lab.centre(lab.picture.getByText("×")))[1] - (await line.boundingBox()).y;
    await expect.poll(offset).toBeCloseTo(14, -0.7);
    await expect(lab.button("Constraint graph")).toBeInViewport({ ratio: 1 });

    const fix = page.getByRole("region", { name: "Fix 1" });
    await expect(fix).toContainText("Adds line 12:self.log.push(");
    await expect.poll(() => page.evaluate(layoutFaults), { timeout: 5_000 }).toEqual([]);
    await fix.getByRole("button", { name: "Apply" }).press("Enter");
    await expect(lab.sentence).toContainText("This compiles");
    await expect(lab.result).toBeFocused();
    await lab.button("Undo").click();
    await expect(lab.sentence).toContainText("E0499, line 12");
  });
}
