// The command `faultline`, run as a lecturer would run it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { address, canvasGradebook, canvasLinkPage, zip } from "../course-systems.js";
import { handIn } from "../homework.js";
import { HEAP_ANSWERS, HEAP_WEEK } from "../weeks.js";

const COMMAND = fileURLToPath(new URL("../../dist/api/command/main.js", import.meta.url));
const ROSTER = canvasGradebook(
  [
    ["Number1, Student", 101],
    ["Number2, Student", 102],
  ],
  "7.00",
);
const cwd = mkdtempSync(join(tmpdir(), "faultline-"));
after(() => rmSync(cwd, { recursive: true }));

mkdirSync(join(cwd, "folder"));
for (const [name, contents] of Object.entries({
  "sheet.md": HEAP_WEEK,
  "grades.csv": ROSTER,
  "folder/one.txt": address(handIn(HEAP_WEEK, "Student 1", HEAP_ANSWERS)),
  "submissions.zip": zip([
    ["number1student_101_link.html", canvasLinkPage(handIn(HEAP_WEEK, "Student Number1", HEAP_ANSWERS))],
    ["other\x1b[2J_999_1_work.txt", address(handIn(HEAP_WEEK, "Someone", []))],
  ]),
})) {
  writeFileSync(join(cwd, name), contents);
}

const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
const MARK = ["mark", "sheet.md", "submissions.zip", "--roster", "grades.csv"];

test("it writes the filled roster to its output, and what needs a look beside it", () => {
  const { status, stdout, stderr } = run(...MARK);
  assert.deepEqual([status, stdout], [0, ROSTER.replace("login101,Group A,7.50,", "$&7")]);
  assert.match(stderr, /Marked 2 of 2 hand-ins[^]*--match/);
  assert.ok(!stderr.includes("\x1b"));
  assert.equal(run(...MARK, "--strict").status, 3);
  const settled = run(...MARK, "--strict", "--match", "Someone=102", "--out", "filled.csv");
  assert.deepEqual([settled.status, settled.stdout], [0, ""]);
  assert.match(readFileSync(join(cwd, "filled.csv"), "utf8"), /login102,Group A,7.50,0,/);
});

test("it marks a folder, and without a roster gives the table of all marks", () => {
  assert.match(run("mark", "sheet.md", "folder").stdout, /Student 1,1,2,3,1,7,7,/);
});

test("its exit code tells wrong usage from a failure, and the message names the cause", () => {
  assert.match(run("--help").stdout, /Usage: faultline mark/);
  for (const [args, status, message] of [
    [[], 2, /give a command/],
    [["mark", "sheet.md"], 2, /and then the hand-ins/],
    [[...MARK, "--rooster"], 2, /--rooster/],
    [[...MARK, "--out", "./sheet.md"], 2, /would overwrite sheet.md/],
    [["mark", "sheet.md", "missing.zip"], 1, /missing.zip: there is no such file/],
    [["mark", "grades.csv", "submissions.zip"], 1, /sheet/],
  ]) {
    const ran = run(...args);
    assert.deepEqual([ran.status, ran.stdout], [status, ""], ran.stderr);
    assert.match(ran.stderr, message);
  }
});
