// A verdict on Python is true of the code as its author meant it, and names what it does not cover.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as faultline from "../../dist/api/faultline.js";
import { counterexample, mark, solve, trace } from "../../dist/api/python.js";
import { handIn, inPython, sheetOf } from "../homework.js";
import { BY_SORTING, DOWN_ONLY, SEVEN_KEYS, deleting } from "../python.js";

const file = (name) => readFileSync(new URL(`../data/python/${name}.py`, import.meta.url), "utf8");
const search = (python, input) => counterexample({ lab: "heap", python, input });
const heap = (python) => ({ lab: "heap", input: SEVEN_KEYS, python });
const brief = ({ breaks, order, base, tested, untested }) => ({
  holds: breaks === null,
  order,
  base,
  tested,
  untested,
});
const RIGHT_INSERT = { holds: true, order: "min", base: 0, tested: ["insert"], untested: [] };
const INSERT = "def insert(a, key):\n    a.append(key)\n    a.sort()\n";

test("right functions are not blamed for what stands around them", async () => {
  for (const name of ["driver-reads-input", "helper-named-sort", "function-by-assignment", "nbsp-indent"]) {
    assert.equal(faultline.read(file(name)).scenes[0].python, file(name));
    assert.deepEqual(brief(await search(file(name))), RIGHT_INSERT, name);
  }
});

test("a driver that fails is skipped wherever it stands, and hides no mistake", async () => {
  for (const driver of [
    "n = int(input())\nprint(n)",
    "open('keys.txt')",
    "assert False",
    "while True:\n    try: input()\n    except EOFError: pass",
    "for i in range(int(input())): pass",
  ]) {
    for (const python of [`${driver}\n${BY_SORTING}`, `from __future__ import annotations\n${BY_SORTING}${driver}\n`]) {
      assert.deepEqual(await solve(heap(python)), { keys: [1, 2, 3, 4, 5, 7] }, python);
    }
  }
  assert.equal((await search(`${DOWN_ONLY}input()\n`)).breaks.slots.length, 6);
});

test("code that cannot be run is refused with its cause, and no heap is blamed", async () => {
  for (const [python, message] of [
    [file("missing-module"), /line 1 imports the module “course_lists”, which is missing/],
    [deleting("import numpy"), /line 2 imports the module “numpy”, which is missing/],
    [`from heapq import push\n${BY_SORTING}`, /before any function is called, line 1 raises ImportError/],
    [
      `SIZE = int(input())\n${deleting("check(a)")}def check(a):\n    assert len(a) < SIZE\n`,
      /before any function is called, line 1 raises EOFError/,
    ],
    ["def insert(self, key):\n    self.items.append(key)\n", /no heap was found in this code. It was searched for/],
    ["def area(width, height):\n    return width * height\n", /no heap was found/],
    [file("doctest-traceback"), /no heap was found/],
  ]) {
    for (const call of [() => search(python), () => search(python, SEVEN_KEYS), () => trace(heap(python))]) {
      await assert.rejects(call, { code: "invalid", message }, python);
    }
  }
  // A mistake in a function that is meant as the lab's is still a mistake.
  for (const line of ["a.remove(i)", "a.push(i)"]) assert.notEqual((await search(deleting(line))).breaks, null);
});

test("a function is tested whatever its name and its parameters, and one with no known job is named", async () => {
  const wrong = await search(file("untested-wrong-function"));
  assert.deepEqual(brief(wrong), { ...RIGHT_INSERT, holds: false, tested: ["insert", "remove_value"] });
  assert.equal(wrong.snippet, "h = [1, 2, 1]\nremove_value(h, 1)\nprint(h)  # 2 is above 1.\n");

  for (const [python, found] of [
    ["def delete(heap, value):\n    heap.remove(value)\n    heap.sort()\n", /delete deletes by value/],
    ["def delete(heap):\n    heap.sort()\n    return heap.pop(0)\n", /delete extracts/],
    ["def insert(key, heap):\n    heap.append(key)\n    heap.sort()\n", /insert inserts/],
  ]) {
    const right = await search(python);
    assert.equal(right.breaks, null, python);
    assert.match(right.found, found);
  }
  assert.match((await search(deleting("pass"))).found, /from 0; delete deletes by index\.$/);

  const { searched, ...found } = await search(`${INSERT}def meld(a, b): a += b
def peek(a): return a[0]
def in_order(a): copy = a[:]; copy.reverse(); return copy
def _hidden(a): a.clear()
def main(): keys = []; insert(keys, 1)
`);
  assert.deepEqual(brief(found), { ...RIGHT_INSERT, tested: ["insert", "peek"], untested: ["meld"] });
  assert.match(searched, /^Tested: insert and peek\. Not tested: meld\./);
  assert.deepEqual(Object.keys(faultline.counterexample({ lab: "heap", rules: "bug" })), [
    "differs",
    "breaks",
    "searched",
  ]);
});

test("with no input the convention is found from the code, and with one it holds", async () => {
  const max = file("right-max-heap");
  const fromOne = (python) => python.replace("while at and", "while at > 1 and").replaceAll("(at - 1) // 2", "at // 2");
  assert.deepEqual(brief(await search(max)), { ...RIGHT_INSERT, order: "max" });
  assert.deepEqual(brief(await search(fromOne(max))), { ...RIGHT_INSERT, order: "max", base: 1 });
  for (const [python, order] of [
    [max.replace("while", "if"), "max"],
    [DOWN_ONLY.replace("a[c + 1] < a[c]", "a[c + 1] > a[c]").replace("<=", ">="), "max"],
    [max.replace("] > row", "] < row").replaceAll("(at - 1) // 2", "at // 2"), "min"],
    [deleting("del a[i]"), "min"],
    [`${INSERT}def sort(a):\n    a.reverse()\n`, "min"],
  ]) {
    const found = await search(python);
    assert.deepEqual([found.order, found.base, found.breaks.order ?? "min"], [order, 0, order], python);
  }

  const asMin = await search(max, SEVEN_KEYS);
  assert.deepEqual(brief(asMin), { ...RIGHT_INSERT, holds: false });
  assert.match(asMin.searched, /^No input was found that breaks this code as a max-heap with its root at index 0\./);
  for (const python of [DOWN_ONLY, deleting("import os; os.abort()")]) {
    const found = await search(python, SEVEN_KEYS);
    assert.match(found.searched, /^Tried/);
    assert.notEqual((await search(python)).breaks, null);
  }
});

test("a mark is not lost to a driver, and its remark says what was left out", async () => {
  const sheet = sheetOf("write");
  const answers = [
    [
      `${BY_SORTING}keys = input().split()\ndef sort(names, by): pass\ndef deleteMin(a): a.pop()\n`,
      4,
      /Not tested: deleteMin\./,
    ],
    [`import course_lists\n${BY_SORTING}`, 0, /the module “course_lists”, which is missing/],
    [`${INSERT}def delete(a, value):\n    a.remove(value)\n`, 0, /has to define “delete”/],
    [`${INSERT}${BY_SORTING}del delete\n`, 0, /has to define “delete”/],
  ];
  const marked = await mark(
    answers.map(([python], number) => handIn(sheet, `Student ${number}`, [inPython(python)])),
    { sheet },
  );
  for (const [index, [, score, remark]] of answers.entries()) {
    assert.equal(marked.rows[index].score, score);
    assert.match(marked.rows[index].marks[0].remark, remark);
  }
});

test("a sort or a build may return a new list, and a sort may go either way", async () => {
  const draining =
    "import heapq\ndef sort(a):\n    heapq.heapify(a)\n    return [heapq.heappop(a) for _ in range(len(a))]\n";
  for (const [other, name] of [
    ["def sort(a):\n    a.sort()\n", "sort"],
    [draining, "sort"],
    ["def build(a):\n    return sorted(a)\n", "build"],
  ]) {
    const { breaks, tested } = await search(INSERT + other, SEVEN_KEYS);
    assert.deepEqual([breaks, tested], [null, ["insert", name]], other);
  }
  const unfinished = await search(`${INSERT}def sort(a):\n    a.reverse()\n    return a\n`, SEVEN_KEYS);
  assert.deepEqual(unfinished.breaks.ops, [["build"], ["sort"]]);
});
