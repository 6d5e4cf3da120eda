import assert from "node:assert/strict";
import { test } from "node:test";
import { counterexample, link, read, shrink, solve, trace } from "../../dist/api/faultline.js";
import { rows } from "../rows.js";

const heap = {
  lab: "heap",
  input: {
    slots: [
      ["a", 1],
      ["b", 2],
      ["c", 3],
    ],
    index: 0,
  },
};

test("every reference case gives its correct and its wrong outputs", () => {
  let outputs = 0;
  for (const lab of ["tenuring", "heap", "regions"]) {
    for (const row of rows(`data/cases/${lab}.jsonl`)) {
      for (const rules of ["correct", "bug", "failed-fix"]) {
        const call = () => solve({ lab, input: row.input, rules });
        if (row[rules].error) assert.throws(call, { code: row[rules].error });
        else assert.deepEqual(call(), row[rules]);
        outputs += 1;
      }
    }
  }
  assert.equal(outputs, 375);
});

test("erases end in Java's slots", () => {
  for (const { slots, index, after } of rows("data/heap/erase.jsonl")) {
    assert.deepEqual(solve({ lab: "heap", input: { slots, ops: [["erase", slots[index][0]]] } }).slots, after);
  }
});

test("trace gives a window of steps", () => {
  const whole = trace(heap);
  assert.equal(whole.steps.length, whole.length);
  assert.equal(whole.end, "finished");
  assert.deepEqual(trace(heap, 2, 2).steps, whole.steps.slice(2, 4));
  assert.deepEqual(trace(heap, 0, Infinity).steps, whole.steps);
  assert.deepEqual(trace(heap, 1e12).steps, []);
  assert.equal(whole.steps[3].values, "0 > 0 and 3 < parent_key is false");
  assert.throws(() => trace(heap, -1), { code: "invalid" });
});

test("a link and JSON read back, as text and as bytes", () => {
  const scene = { ...heap, rules: { up: "key < removed_key" }, step: 2 };
  const bytes = new TextEncoder().encode(JSON.stringify(scene));
  for (const source of [link(scene), JSON.stringify(scene), bytes, bytes.buffer, Buffer.from(link(scene))]) {
    assert.deepEqual(read(source).scenes, [scene]);
  }
});

test("the search and shrinking run under any rules", () => {
  const found = counterexample({ lab: "heap", rules: "failed-fix" });
  assert.deepEqual([found.differs.slots.length, found.breaks.slots.length], [2, 3]);
  assert.equal(counterexample({ lab: "regions", rules: "bug", compare: "failed-fix" }).differs, null);
  assert.deepEqual(shrink({ ...heap, rules: "failed-fix" }).slots, [
    ["a", 1],
    ["b", 1],
    ["c", 2],
  ]);
});

test("any name is only a name", () => {
  const input = JSON.parse('{"regions": ["__proto__", "constructor"], "demands": {"__proto__": [1, "1"]}}');
  assert.deepEqual(Object.entries(solve({ lab: "regions", input }).points), [
    ["__proto__", [1, "1"]],
    ["constructor", []],
  ]);
});

test("failures are errors with a code, and the module keeps working", () => {
  const cyclic = { lab: "heap" };
  cyclic.input = cyclic;
  for (const [call, code] of [
    [() => solve(), "invalid"],
    [() => solve(() => {}), "invalid"],
    [() => solve({ ...heap, input: { slots: [["a", NaN]], index: 0 } }), "invalid"],
    [() => solve({ ...heap, rule: "bug" }), "invalid"],
    [() => solve(cyclic), "too-large"],
    [() => solve({ ...heap, rules: "no-root-guard" }), "fault"],
    [() => solve({ lab: "regions", input: { regions: [] }, rules: "never-stop" }), "endless"],
    [() => read("#/heap?slots=a:1"), "unreadable"],
    [() => read(7), "invalid"],
    [() => read(new Uint8Array(64 * 2 ** 20 + 1)), "too-large"],
  ]) {
    assert.throws(call, (error) => error instanceof Error && error.code === code, `${call}`);
    assert.equal(solve(heap).direction, "down");
  }
});

test("a key is a number in decimal notation only, and any other spelling is a word", () => {
  const key = (text) => read(`#/heap?slots=a:${text}&erase=0&v=2`).scenes[0].input.slots[0][1];
  const numbers = {
    "007": 7,
    "5.": 5,
    ".5": 0.5,
    "-.5e1": -5,
    "%2B2": 2,
    4294967296: 2 ** 32,
    "0.1e-6": 1e-7,
    "9007199254740993": 2 ** 53,
  };
  for (const [text, number] of Object.entries(numbers)) assert.equal(key(text), number, text);
  assert.throws(() => key("1e999"), { code: "invalid" });
  for (const text of ["0x10", "1e", "1.2.3", ".", "Infinity", "1_0", "1-"]) {
    assert.equal(key(text), text);
    assert.throws(() => read(`#/heap?slots=a:1,b:${text}&erase=0&v=2`), { code: "invalid" }, text);
  }
});
