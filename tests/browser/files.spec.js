import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { GRAPH, expect, test } from "./fixtures.js";
import { ONE_COLLECTION } from "./inputs.js";
import { drop, dropFiles, paste } from "./transfer.js";

const data = (path) => readFileSync(new URL(`../data/${path}`, import.meta.url));

test("each kind of file opens its lab when it is dropped", async ({ lab, page }) => {
  await lab.open(GRAPH);
  for (const [content, result] of [
    [Buffer.from("\ufeffHeap dump\r\nSize;ID;Age\r\n4 KiB;x;1\r\n", "utf16le"), /threshold1promotedx/],
    [gzipSync("0 1 2 3\n10 40 20 50"), /array20, 40, 50/],
    [data("workbooks/week.xlsx"), /kept7, café, large/],
    ["[1, 4, 2]", /deleted1/],
    ["'a: 'b + 'c\n'c demands 7", /'a7'bnone'c7/],
    ["([('p', 1), ('q', 2)], 1)", /deleted2/],
    [data("cases/tenuring.jsonl").toString().split("\n")[0], /promoted3, 4/],
    ["#/heap?slots=z:1&erase=0&step=3&v=2", /deleted1.*size0/],
  ]) {
    await drop(page, content);
    await lab.hasResult(result);
  }
});

test("pasted cells keep the present parameters and say so, and Undo brings back what was there", async ({
  lab,
  page,
}) => {
  await lab.open(ONE_COLLECTION);
  await lab.button("All settings").click();
  await lab.field("Survivor space size").fill("640");
  await paste(lab.field("id of survivor 1"), "id\tage\tsize\nx\t2\t30\n");
  await expect(page.locator(".opened")).toContainText(
    /kept as at present.*capacity 640|capacity 640.*kept as at present/,
  );
  await expect(lab.field("id of survivor 1")).toHaveValue("x");
  await lab.button("Undo").click();
  await expect(lab.field("id of survivor 5")).toHaveValue("5");

  await paste(page.locator("body"), "3 1 5");
  await expect(lab.alert).toContainText("not a heap");
  await lab.button("Undo").click();
  await lab.button("All settings").click();
  await expect(lab.field("Survivor space size")).toHaveValue("640");
});

test("a file that cannot be read says why, and changes nothing", async ({ lab, page }) => {
  await lab.open("#/heap");
  await drop(page, data("gc-logs/jdk17-serial-debug.log"));
  await expect(lab.alert).toContainText("gc+age=trace");
  await lab.hasResult("deleted8");
});

test("a GC log is charted, and refutes the textbook's rule", async ({ lab, page }) => {
  await lab.open("#/heap");
  await drop(page, data("gc-logs/jdk17-g1-age.log"));
  await expect(page.locator(".opened")).toContainText("agrees with the JVM in 26 of 26");
  await lab.choose("More", "One age alone");
  await expect(page.locator(".opened")).toContainText("agrees with the JVM in 18 of 26");
  await expect(page.locator(".opened")).toContainText("Only the threshold is compared");
  await lab.button("GC(6): JVM 6, this code 15").click();
  await lab.tab("Tests");
  await expect(page.locator(".side-table")).toContainText("threshold615 ≠");
  await lab.tab("Input");
  await lab.field("True ratio (%)").fill("25");
  await lab.button("All settings").click();
  await expect(lab.field("Survivor space size")).toHaveValue("6291456 B");
});

test("an ambiguous log can be read either way", async ({ lab, page }) => {
  await lab.open("#/tenuring");
  await drop(page, data("gc-logs/jdk17-g1-max1.log"));
  await lab.field("Part of the file").selectOption({ index: 0 });
  await expect(lab.field("id of survivor 1")).toBeVisible();
  await lab.button("G1").click();
  // Read this way, the first collection is empty, so the page opens the second.
  await expect(lab.field("Part of the file")).toHaveValue("1");
  await lab.field("Part of the file").selectOption({ index: 0 });
  await expect(lab.field("id of survivor 1")).toHaveCount(0);
});

test("a rustc dump is explained with its source, and its link keeps all that", async ({ lab, page }) => {
  await lab.open(GRAPH);
  await drop(page, data("mir/dangling.mir"));
  await expect(lab.picture).toContainText(/Why does '\?2 contain point bb0\[10\]\?.*dangling\.rs:6:13/);
  await expect(lab.picture).toContainText("'?3 r");
  await expect(lab.picture).not.toContainText("'static");
  await page
    .getByLabel("Add the source file")
    .setInputFiles({ name: "dangling.rs", mimeType: "text/plain", buffer: data("mir/dangling.rs") });
  await expect(page.locator(".source tr.broken")).toHaveCount(2);
  await expect(lab.sentence).toContainText(
    "error[E0597]: line 6 borrows x, which does not live long enough. It is dropped on line 7, but the borrow is still needed by r",
  );
  const address = await lab.share();
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.locator(".source tr.broken")).toHaveText([/7\s*}/, /StorageDead\(_3\)/]);
  await lab.tab("Tests");
  await expect(page.locator(".tests")).toContainText(/5 of 5 lifetimes agree.*rustc may refuse a program/);
  await expect(lab.picture).toContainText("x is borrowed here");
  await lab.button("Show the graph").click();
  await expect(lab.picture.locator('[data-tip*="\'static"]')).toHaveCount(1);
});

test("saved and exported files read back", async ({ lab, page }) => {
  for (const label of ["Save as a file", "Input as CSV", "Result as JSON"]) {
    await page.goto("about:blank");
    await lab.open("#/heap?slots=%3D1%2B1:1,;2:2.5&erase=1&v=2");
    const saved = await lab.download(label);
    await lab.field("Example").selectOption("Change keys in place");
    await expect(page).toHaveURL(/slots=a:2/);
    await page.getByLabel("Open file").setInputFiles(saved);
    await expect(page).toHaveURL(/slots=%3D1%2B1:1,;2:2.5&erase=1/);
  }
});

test("a pasted column fills the table from its cell, and on the page it does not change the lab", async ({
  lab,
  page,
}) => {
  await lab.open(ONE_COLLECTION);
  await paste(lab.field("size of survivor 2"), "7\r\n8\r\n");
  await expect(page).toHaveURL(/survivors=1:1:20,2:2:7,3:3:8,/);
  await paste(page.locator("body"), "1\t20\n2\t25");
  await expect(lab.alert).toContainText("put a title above each (id, age, size)");
  await expect(page).toHaveURL(/#\/tenuring/);
});

test("of several dropped dumps each can be chosen, and an edit puts the file's summary aside", async ({
  lab,
  page,
}) => {
  await lab.open("#/heap");
  await dropFiles(
    page,
    ["dangling.mir", "dangling_fixed.mir"].map((name) => [name, data(`mir/${name}`)]),
  );
  await expect(page.locator(".opened")).toContainText("Read 2 of 2 files");
  await lab.field("Part of the file").selectOption("dangling_fixed.mir");
  await expect(lab.sentence).toContainText("No conflict");
  await lab.button("Remove constraint 1").click();
  await expect(page.locator(".opened")).toContainText("You have changed the input");
  await page.reload();
  await expect(page.getByLabel("Add the source file")).toBeAttached();
});
