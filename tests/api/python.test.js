import assert from "node:assert/strict";
import { test } from "node:test";
import * as faultline from "../../dist/api/faultline.js";
import { counterexample, exportScene, mark, shrink, solve, trace } from "../../dist/api/python.js";
import { BY_SORTING, CASE_AS_JSON, CASE_AS_PAGE, CASE_PROGRAMS, DOWN_ONLY, SEVEN_KEYS, deleting } from "../python.js";
import { rows } from "../rows.js";

const heap = (python, input = SEVEN_KEYS) => ({ lab: "heap", input, python });
const broken = async (scene) => (await trace(scene)).checks.filter((check) => !check.holds).map((check) => check.name);
const COLLECTION = {
  survivors: [
    [1, 1, 30],
    [2, 2, 25],
  ],
  capacity: 100,
  ratio: 50,
  max_threshold: 15,
};
const GRAPH = {
  regions: ["a", "b"],
  edges: [["a", "b"]],
  equalities: [],
  demands: { b: [1] },
  universal: {},
  forbidden: { a: [1] },
};
const tenuring = (result) => ({
  lab: "tenuring",
  input: COLLECTION,
  python: `def solve(s, c, r, m):\n    return ${result}\n`,
});
const regions = (result) => ({
  lab: "regions",
  input: GRAPH,
  python: `def solve(r, e, q, d, u, f):\n    return ${result}\n`,
});

test("a step is a line, and the lab's checks judge what is left", async () => {
  assert.deepEqual(await solve(heap(DOWN_ONLY)), { keys: [1, 5, 2, 7, 4, 3] });
  const { steps, end, code } = await trace(heap(DOWN_ONLY));
  assert.deepEqual(
    [steps.map((step) => step.line), end, code],
    [[1, 2, 3, 5, 6], "finished", DOWN_ONLY.trimEnd().split("\n")],
  );
  assert.equal((await broken(heap(DOWN_ONLY))).length, 1);
  assert.deepEqual(await broken(heap(BY_SORTING)), []);
  assert.equal((await broken(heap(deleting("a.pop()")))).length, 1);
  const { checks } = await trace(heap(deleting("a.pop()")));
  assert.equal(checks.find((check) => !check.holds).detail, "8 should not be there, 4 is missing");
  assert.match(await exportScene(heap(DOWN_ONLY), "svg"), /^<svg/);
});

test("a list counted from 1 has None in front, and an operation with no function is the lab's", async () => {
  const input = {
    slots: [
      ["a", 9],
      ["b", 4],
    ],
    ops: [["push", "c", 6], ["pop"], ["pop"]],
    order: "max",
    base: 1,
  };
  const python = "def insert(a, key):\n    assert a[0] is None\n    a[1:] = sorted(a[1:] + [key], reverse=True)\n";
  assert.deepEqual(await solve(heap(python, input)), { keys: [4], popped: [9, 6] });
});

test("the other labs take what solve returns, and name a wrong figure", async () => {
  const right = "{'threshold': 2, 'promoted': [2], 'kept': [1], 'used': 30}";
  assert.deepEqual(await solve(tenuring(right)), faultline.solve({ lab: "tenuring", input: COLLECTION }));
  assert.deepEqual(await broken(tenuring(right)), []);
  assert.equal((await broken(tenuring(right.replace("30", "31")))).length, 1);
  assert.deepEqual(
    await solve(regions("[{'a': {1}, 'b': (1,)}, ['a']]")),
    faultline.solve({ lab: "regions", input: GRAPH }),
  );
  assert.notDeepEqual(await broken(regions("[{'a': [], 'b': [1]}, []]")), []);
});

test("the search finds the six keys, and another right answer only differs", async () => {
  assert.equal((await counterexample({ lab: "heap", python: DOWN_ONLY })).breaks.slots.length, 6);
  assert.equal((await shrink(heap(DOWN_ONLY))).slots.length, 6);
  const { breaks, differs, searched } = await counterexample({ lab: "heap", python: BY_SORTING });
  assert.deepEqual([breaks, differs.slots.length], [null, 4]);
  assert.match(searched, /Tried [\d,]+ of [\d,]+ small inputs/);
});

test("each mistake has its code, its line and a plain cause", async () => {
  for (const [scene, code, message] of [
    [heap(deleting("a.pop(", "")), "invalid", /line 2: syntax error/],
    [heap("def remove(a, i):\n    pass\n"), "invalid", /no heap was found in this code/],
    [heap(`${BY_SORTING}#${"x".repeat(100 * 1024)}`), "too-large", /100/],
    [heap(deleting("a.pop()", "a[99] = 0")), "fault", /line 3 raises .*IndexError/],
    [heap(`LIMIT = 1 / 0\n${deleting("del a[LIMIT]")}`), "invalid", /line 1 raises .*ZeroDivisionError/],
    [heap(deleting("input()")), "fault", /line 2 .*no input to read/],
    [heap(deleting("delete(a, i)")), "fault", /line 2 raises .*RecursionError/],
    [heap(deleting("a += [0] * 10**9")), "fault", /line 2 raises .*MemoryError/],
    [heap(deleting("a.append(a)")), "fault", /holds itself/],
    [heap(deleting("a[0] = None")), "fault", /line 2, but .*None/],
    [
      heap(deleting("while True:", "    try:", "        while True: pass", "    except BaseException: pass")),
      "endless",
      /200,000 lines/,
    ],
    [tenuring("None"), "fault", /line 2, but .*threshold/],
    [tenuring("{'threshold': 2, 'promoted': [7], 'kept': [], 'used': 0}"), "fault", /promoted.*ids of survivors/],
    [regions("{}"), "fault", /\[points, violations\]/],
  ]) {
    await assert.rejects(solve(scene), { code, message }, scene.python.slice(0, 80));
  }
  const { steps, end } = await trace(heap(deleting("print('so far', a.pop())", "a[99] = 0")));
  assert.deepEqual([steps.map((step) => step.line), end], [[1, 2, 3], "fault"]);
  assert.match(steps[1].text, /prints .*so far 4/);
});

test("nothing of one call reaches the next", async () => {
  const python = `import math
seen = []
def insert(a, key, default=[]):
    seen.append(key)
    default.append(key)
    math.count = getattr(math, "count", 0) + 1
    a.append(len(seen) + len(default) + math.count)
`;
  assert.deepEqual(
    (
      await solve(
        heap(python, {
          ops: [
            ["push", "a", 3],
            ["push", "b", 3],
          ],
        }),
      )
    ).keys,
    [3, 3],
  );
});

test("faultline.js links and reads such a scene, and names the module that runs it", () => {
  const scene = { ...heap(DOWN_ONLY), compare: { python: BY_SORTING } };
  for (const text of [faultline.link(scene), faultline.exportScene(scene, "scene")]) {
    const [{ python, compare }] = faultline.read(text).scenes;
    assert.deepEqual([python, compare], [scene.python, scene.compare]);
  }
  for (const call of [faultline.solve, faultline.trace, faultline.counterexample]) {
    assert.throws(() => call(heap(DOWN_ONLY)), { code: "invalid", message: /python\.js/ });
  }
  assert.throws(() => faultline.link({ ...heap(DOWN_ONLY), rules: "bug" }), { code: "invalid" });
  const [read] = faultline.read(`\ufeff${DOWN_ONLY.replaceAll("\n", "\r\n")}`).scenes;
  assert.deepEqual([read.lab, read.python], ["heap", DOWN_ONLY]);
});

test("a Failure Map case gives both its programs, with their tests", async () => {
  for (const text of [CASE_AS_JSON, CASE_AS_PAGE]) {
    const { scenes } = faultline.read(text);
    assert.deepEqual(
      scenes.map(({ lab, python, cases }) => [lab, python, cases.length]),
      CASE_PROGRAMS.map((python) => ["regions", python, 2]),
    );
    assert.deepEqual((await solve(scenes[1])).points, { a: [], b: [2, 3], c: [2, 3], d: [2, 3] });
  }
  assert.throws(() => faultline.read(CASE_AS_PAGE.replaceAll("solve", "parse")), { message: /no lab has/ });
});

test("a hand-in with Python is marked by running it", async () => {
  const { scene } = faultline.exercise({ lab: "heap", task: "repair", seed: 1 });
  const handIn = (python) =>
    faultline.link({ ...scene, rules: undefined, python, activity: { task: "repair", seed: "1", name: "A", done: 1 } });
  const links = [DOWN_ONLY, deleting("while True: pass"), BY_SORTING].map(handIn);
  assert.deepEqual(
    (await mark(links)).rows.map((row) => row.score),
    [0, 0, 1],
  );
  assert.match(faultline.mark(links).rows[2].remark, /python\.js/);
});

test("released links and files with Python show what they did", async () => {
  for (const { name, text, shows } of rows("released/v1-python.jsonl")) {
    const shown = async (scene) => {
      const { length, steps } = await trace(scene, scene.step, 1);
      return { scene, result: await solve(scene), steps: length, line: steps[0].line };
    };
    assert.deepEqual(await Promise.all(faultline.read(text).scenes.map(shown)), shows, name);
  }
});
