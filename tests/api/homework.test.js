import assert from "node:assert/strict";
import { test } from "node:test";
import * as faultline from "../../dist/api/faultline.js";
import { mark } from "../../dist/api/python.js";
import { handIn, inPython, linkTo, sheetOf } from "../homework.js";
import { BY_SORTING, DOWN_ONLY, deleting } from "../python.js";
import { rows } from "../rows.js";

const SWAPPED = "#/heap?moves=5-1_&v=2";

test("a sheet is marked from its Markdown or its link, and not without either", () => {
  const sheet = sheetOf("swaps", "tune");
  const links = [handIn(sheet, "Student 1", [SWAPPED])];
  const marks = faultline.mark(links, { sheet });
  assert.deepEqual(
    marks.rows.map(({ name, score, out_of, changed }) => [name, score, out_of, changed]),
    [["Student 1", 2, 5, false]],
  );
  assert.deepEqual(faultline.mark(links, { sheet: linkTo(sheet) }), marks);
  assert.deepEqual(faultline.mark(links, { sheet: faultline.link(faultline.read(sheet).scenes[0]) }), marks);
  assert.match(faultline.mark(links).rows[0].remark, /marked against the lecturer’s own sheet/);
  for (const [given, message] of [
    [7, /sheet: must be/],
    ["", /the sheet has no question/],
    [SWAPPED, /not that of a sheet/],
  ]) {
    assert.throws(() => faultline.mark(links, { sheet: given }), { code: "invalid", message });
  }
});

test("Python is marked only by python.js, and each way of failing has its own words", async () => {
  const sheet = sheetOf("write");
  const answers = [
    [deleting("while True: pass"), 0, /never end|200,000/],
    [deleting("1 / 0"), 0, /ZeroDivisionError|by zero/],
    [deleting("a.pop("), 0, /not valid: .*syntax error/],
    ["def insert(a, key):\n    pass\n", 0, /has to define “delete”/],
    [DOWN_ONLY, 0, /known mistake: always sifting down/],
    [BY_SORTING, 4, /no input was found that breaks a check/],
  ];
  const links = answers.map(([python], number) => handIn(sheet, `Student ${number}`, [inPython(python)]));
  assert.throws(() => faultline.mark(links, { sheet }), { code: "invalid", message: /python\.js/ });
  const marked = (await mark(links, { sheet })).rows;
  for (const [index, [, score, remark]] of answers.entries()) {
    assert.equal(marked[index].score, score);
    assert.match(marked[index].marks[0].remark, remark);
  }
});

test("released hand-ins get the scores that they did", async () => {
  const entries = ["v1", "v2"]
    .flatMap((version) => rows(`released/${version}-homework.jsonl`))
    .filter((entry) => entry.marks);
  assert.ok(entries.length >= 3);
  for (const { name, text, sheet, marks } of entries) {
    const [row] = (await mark(text, { sheet })).rows;
    assert.deepEqual(
      { name: row.name, scores: row.marks.map((one) => one.score), out_of: row.out_of, changed: row.changed },
      marks,
      name,
    );
  }
});
