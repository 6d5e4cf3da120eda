// Each program in tests/python-shapes is a right heap of another shape. It must pass as it is, and fail with a planted bug.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { counterexample } from "../../dist/api/python.js";

const FOLDER = new URL("../python-shapes/", import.meta.url);
const search = (python) => counterexample({ lab: "heap", python });

/** For each program: its order, the functions that are tested, the text that the bug replaces, and the bug. */
const SHAPES = {
  "append-then-build": [
    "min",
    ["build_heap"],
    "heapify(self.keys)",
    "heapify(self.keys if len(self.keys) > 3 else [])",
  ],
  "both-orders": [
    "min",
    ["min_heap_insert", "decrease_key", "max_heap_insert", "increase_key"],
    "> a[i]",
    "> a[i] + 1",
  ],
  "capacity-with-full-build": ["max", ["add", "from_keys"], "] < key", "] < key - 1"],
  dicts: ["max", ["enqueue"], "while i > 0", "while i > 1"],
  "driver-knows-better": ["min", ["heap_push"], "heapq.heappush(a, key)", "heapq.heappush(a, key); a.reverse()"],
  "driver-with-input": ["min", ["push", "top"], "self.keys[0]", "self.keys(0)"],
  "elements-from-elsewhere": ["min", ["add"], "while i > 0", "if i > 0"],
  "example-keys-in-class": ["max", ["insert"], "while i > 0", "if i > 0"],
  "flag-as-argument": ["min", ["add_key"], "while i > 0", "while i > 1"],
  "flag-in-constructor": ["min", ["push"], "while i > 0", "if i > 0"],
  "from-one-with-size": ["min", ["insert", "delMin"], "while 2 * i <=", "while 2 * i <"],
  "globals-with-sentinel": ["max", ["push"], "while tree", "if tree"],
  "heapq-wrapper": ["max", ["push", "pop", "__init__"], "copy.copy(items)", "copy.clone(items)"],
  "heapsort-in-solution": ["max", ["sortArray"], "- 1, -1, -1)", "- 1, 0, -1)"],
  "keys-set-by-driver": ["max", ["build_max_heap"], "a[child] > a[i]", "a[child] > a[i] + 1"],
  "list-with-a-size": ["max", ["extract_max", "build_max_heap"], "A.heap_size // 2", "A.heap_size // 3"],
  "made-to-a-depth": ["max", ["Add", "MakeHeap"], "while i > 0", "if i > 0"],
  nodes: ["min", ["add", "remove_min", "min"], "heapq.heappop(self._entries)", "self._entries.pop(0)"],
  "pairs-with-positions": ["min", ["push", "decrease_key"], "self.position[self.entries[i][1]] = i", "pass"],
  "peek-false-for-zero": ["max", ["push", "peek"], "self.heap[1] or", "self.heap[-1] or"],
  "protocol-and-limit": ["max", ["insert"], "while i > 0", "if i > 0"],
  "pure-functions": ["min", ["with_key", "pop_min"], "heapq.heapify(rest)", "pass"],
  "right-in-the-end": ["min", ["insert", "extract_min"], "heapq.heappop(self.keys)", "self.keys.pop(0)"],
  "root-with-one-child": ["max", ["sort_heap"], "sink(a, 0, end)", "sink(a, 0, end - 1)"],
  "set-up-by-driver": ["max", ["add"], "while i > 1", "if i > 1"],
  "sift-named-insert": ["max", ["heap_sort"], "range(end + 1)", "range(end)"],
  "size-set-by-driver": ["max", ["heap_sort"], "heap_size > 1", "heap_size > 2"],
  "sort-that-yields": ["max", ["heap_sort"], "- 1, 0, -1)", "- 1, 1, -1)"],
  "sorted-from-the-end": ["min", ["put", "pop"], "self.keys.pop()", "self.keys.pop(-1 if len(self.keys) < 12 else -2)"],
  "step-of-a-sort": ["min", ["heap_sort"], "heapq.heapify(heap)", "heapq.heapify(heap if len(a) > 2 else [])"],
  "three-children": ["min", ["heap_push", "heap_pop"], "3 * i + 4", "3 * i + 3"],
};
/** The functions that the verdict names as not tested, for the programs that have any. */
const UNTESTED = {
  "append-then-build": ["add", "heap_sort"],
  "driver-knows-better": ["build_heap"],
  nodes: ["heapify_numbers"],
  "right-in-the-end": ["build_heap"],
  "step-of-a-sort": ["extract_min"],
  "root-with-one-child": ["build_heap"],
  "sift-named-insert": ["heapInsert"],
};

test("every program has its row", () => {
  const files = Object.keys(SHAPES).map((name) => `${name}.py`);
  assert.deepEqual(readdirSync(FOLDER).sort(), files.sort());
});

for (const [name, [order, tested, right, wrong]] of Object.entries(SHAPES)) {
  test(`a heap is judged as it is written: ${name}`, async () => {
    const python = readFileSync(new URL(`${name}.py`, FOLDER), "utf8");
    const found = await search(python);
    assert.deepEqual(
      { order: found.order, tested: found.tested, untested: found.untested, breaks: found.breaks },
      { order, tested, untested: UNTESTED[name] ?? [], breaks: null },
    );
    assert.equal(python.split(right).length, 2, "the text that the bug replaces stands in the program once");
    assert.notEqual((await search(python.replace(right, wrong))).breaks, null);
  });
}
