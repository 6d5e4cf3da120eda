// A student's own heap in the Code tab. Each start of the interpreter takes seconds, so a test here tries several things.
import { AxeBuilder } from "@axe-core/playwright";
import { read } from "../../dist/api/faultline.js";
import { SORTED_LINE, TASKS, TASKS_WITH_A_SLIP } from "../python.js";
import { expect as usually, test } from "./fixtures.js";
import { layoutFaults } from "./measure.js";
import { drop } from "./transfer.js";

const expect = usually.configure({ timeout: 60_000 });
test.describe.configure({ timeout: 240_000 });

const part = (page, name) => page.getByRole("region", { name });

test("a dropped class is told in a line, broken, corrected from a menu, and stepped through", async ({ lab, page }) => {
  await lab.open("#/heap");
  await drop(page, TASKS_WITH_A_SLIP);
  await lab.tab("Code");
  await expect(part(page, "What was found")).toContainText("Tasks is a max-heap from 1; add inserts; poll extracts.");
  await expect(lab.field("Failing lines")).toHaveValue(/^h = Tasks\(\)\n[^]*h\.poll\(\)\nprint\(h\.heap\)/);
  await lab.button("Smallest failing input: 5 operations").click();
  await expect(lab.picture).toContainText("1 above 2");
  await expect(part(page, "Variables")).toContainText("self.heap = [None,");
  expect(await page.evaluate(layoutFaults)).toEqual([]);
  expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);

  await lab.button("Correct this").click();
  await lab.field("Extract").selectOption("none");
  await expect(lab.code).toContainText("Not tested: poll.");
  await expect.poll(() => read(page.url()).scenes[0].python).toContain("# faultline: extract=none");
  await page.keyboard.press("Escape");

  await lab.writeCode(TASKS);
  await expect(lab.code).toContainText("It works.");
  await lab.button("Step through your own example").click();
  const keysAndExtracts = () => read(page.url()).scenes[0].input.ops.map(([kind, , key]) => key ?? kind);
  await expect.poll(keysAndExtracts).toEqual([40, 70, 20, "pop"]);
});

test("a linear insert is named and charted, and code with no heap is kept", async ({ lab, page }) => {
  await lab.open("#/heap");
  await drop(page, SORTED_LINE);
  await lab.tab("Code");
  await expect(lab.code).toContainText("“add” takes linear time or more");
  await page.getByText("What it costs").click();
  await expect(lab.code.getByRole("img")).toContainText("log₂ n");

  await lab.writeCode("def area(width, height):\n    return width * height\n");
  await expect(lab.alert).toContainText(/no heap was found in this code/i);
  await expect(page.locator(".cm-content")).toContainText("width * height");
});
