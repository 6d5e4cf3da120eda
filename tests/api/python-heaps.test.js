// A heap in Python is taken as it is written: as a class or as functions, under any names.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as faultline from "../../dist/api/faultline.js";
import { counterexample, shrink, solve, trace } from "../../dist/api/python.js";
import { DOWN_ONLY, SORTED_LINE, TASKS, TASKS_WITH_A_SLIP } from "../python.js";
import { rows } from "../rows.js";

const search = (python) => counterexample({ lab: "heap", python });

async function isBroken(python, input) {
  const { checks, end } = await trace({ lab: "heap", input, python });
  return end !== "finished" || checks.some((check) => !check.holds);
}

test("each heap as students write them is judged rightly, and its failing input fails", async () => {
  for (const { name, source, order, right, wrong_in: wrongIn } of rows("data/python/heaps.jsonl")) {
    const found = await search(source);
    assert.deepEqual([found.order, found.breaks === null], [order, right], name);
    if (right) continue;
    assert.ok(found.tested.includes(wrongIn), name);
    assert.ok(await isBroken(source + (found.comment ? `\n${found.comment}` : ""), found.breaks), name);
  }
});

test("a class is told in one line, and its shortest failing sequence is given as Python", async () => {
  const right = await search(TASKS);
  assert.equal(right.found, "Tasks is a max-heap from 1; add inserts; poll extracts.");
  assert.deepEqual([right.breaks, right.tested, right.untested, right.base], [null, ["add", "poll"], [], 1]);
  assert.match(right.searched, /sequences of up to .* That is a search, not a proof\.$/);

  const { breaks, snippet } = await search(TASKS_WITH_A_SLIP);
  assert.deepEqual(
    breaks.ops.map(([kind]) => kind),
    ["push", "push", "push", "push", "pop"],
  );
  assert.match(
    snippet,
    /^h = Tasks\(\)\nfor x in \[.*\]:\n {4}h\.add\(x\)\nh\.poll\(\)\nprint\(h\.heap\) {2}# 1 is above 2\.\n$/,
  );
  assert.equal(await isBroken(TASKS, breaks), false);

  const longer = { ...breaks, ops: [["push", "first", 9], ["pop"], ...breaks.ops] };
  assert.equal((await shrink({ lab: "heap", input: longer, python: TASKS_WITH_A_SLIP })).ops.length, 5);
});

test("the picture follows the list of an object, which keeps its state from one operation to the next", async () => {
  const input = { ops: [["push", "a", 1], ["push", "b", 5], ["push", "c", 3], ["pop"]], order: "max" };
  assert.deepEqual(await solve({ lab: "heap", input, python: TASKS }), { keys: [3, 1], popped: [5] });
  const { steps } = await trace({ lab: "heap", input, python: TASKS });
  assert.match(steps[0].text, /add.*self\.heap = \[None\]/);
});

test("a comment corrects what was found, and travels in the link", async () => {
  const python = `${TASKS_WITH_A_SLIP}# faultline: extract=none\n`;
  const { breaks, tested, untested } = await search(python);
  assert.deepEqual([breaks, tested, untested], [null, ["add"], ["poll"]]);
  const [scene] = faultline.read(python).scenes;
  assert.equal(faultline.read(faultline.link(scene)).scenes[0].python, python);
});

test("the driver is not run by the search", async () => {
  const counting = `${TASKS}\nimport unittest\nunittest.main()\nwhile True:\n    print(input())\n`;
  assert.deepEqual(await search(counting), await search(TASKS));
});

test("a linear insert is said to be linear, and a logarithmic one is not", async () => {
  const linear = async (python) => (await search(python)).costs.map(({ name, linear }) => [name, linear]);
  assert.deepEqual(await linear(TASKS), [
    ["add", false],
    ["poll", false],
  ]);
  assert.deepEqual((await linear(SORTED_LINE))[0], ["add", true]);
  const rebuilding = TASKS.replace("        return top", "        for key in a[1:]: pass\n        return top");
  assert.deepEqual(await linear(rebuilding), [
    ["add", false],
    ["poll", true],
  ]);
  const [add] = (await search(TASKS)).costs;
  assert.deepEqual(add.comparisons.at(-1), [511, 9]);
});

test("mistakes that show only in a large heap are found", async () => {
  const up =
    "    while i and a[i] < a[(i - 1) // 2]:\n        a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]\n        i = (i - 1) // 2\n";
  const right = DOWN_ONLY.replace("    a[i] = last\n", `$&${up}`);
  assert.equal((await search(right)).breaks, null);
  assert.equal((await search(right.replace("i == len(a)", "i is len(a)"))).breaks.slots.length, 258);
  assert.notEqual((await search(right.replace("while i and", "if i and"))).breaks, null);
});

test("in a link of version 1, the lab still carries out an operation that had no function", async () => {
  const python = "def insert(a, key):\n    a.append(key)\n    a.sort()\ndef deleteMin(a):\n    return a.pop()\n";
  const scene = {
    lab: "heap",
    input: {
      slots: [
        ["a", 1],
        ["b", 2],
        ["c", 3],
      ],
      ops: [["pop"]],
    },
    python,
  };
  const opened = (link) => solve(faultline.read(link).scenes[0]);
  assert.deepEqual(await opened(faultline.link(scene).replace("v=2", "v=1")), { keys: [2, 3], popped: [1] });
  assert.deepEqual(await opened(faultline.link(scene)), { keys: [1, 2], popped: [3] });
});
