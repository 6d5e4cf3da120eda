// The interpreter through the JavaScript API. docs/running.md says how to compare it with rustc on many more programs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { execute, link, read, trace } from "../../dist/api/faultline.js";
import { compareRuns } from "../programs/run.js";
import { rows } from "../rows.js";

const scene = (program) => ({ lab: "regions", input: { program } });

test("each recorded program prints and ends as it should", () => {
  for (const { name, source, stdout, end, line, fault } of rows("data/programs/runs.jsonl")) {
    assert.deepEqual(
      { line: undefined, fault: undefined, ...execute(scene(source)) },
      { stdout, end, line, fault },
      name,
    );
  }
});

for (const [edition, firstSeed] of [
  [2021, 1],
  [2024, 1_000_001],
]) {
  test(`generated programs from seed ${firstSeed} on do what their binaries do`, () => {
    const { same, stopped, wrong, faulting } = compareRuns(edition, 40, firstSeed);
    assert.deepEqual({ stopped, wrong }, { stopped: [], wrong: [] });
    assert.ok(same.length >= 25 && faulting.length > 0, `${same.length} are the same, and ${faulting.length} fault`);
  });
}

test("a test is run by its name, and what cannot be run is named with its line", () => {
  const tested = scene('#[test]\nfn passes() {\n    print!("ok");\n}\n#[test]\nfn fails() {\n    assert_eq!(1, 2);\n}');
  assert.deepEqual(execute(tested, { test: "passes" }), { stdout: "ok", end: "finished" });
  assert.deepEqual(execute(tested, { test: "fails" }), { stdout: "", end: "panic", line: 7 });
  for (const [call, message] of [
    [() => execute(tested), /no main/],
    [() => execute(tested, { test: "absent" }), /absent/],
    [() => execute(tested, { tset: "passes" }), /tset/],
    [() => execute(scene("fn main() {\n    std::thread::spawn(|| {});\n}")), /^line 2: .*spawn/],
    [() => execute({ lab: "heap", input: { slots: [["a", 1]], index: 0 } }), /Rust program/],
  ]) {
    assert.throws(call, { code: "invalid", message });
  }
});

test("endless recursion keeps what it has printed, and the module goes on working", () => {
  const endless = scene('fn down() {\n    down();\n}\nfn main() {\n    println!("start");\n    down();\n}');
  assert.deepEqual(execute(endless), { stdout: "start\n", end: "too-long" });
  assert.equal(execute(scene('print!("{}", 6 * 7);')).stdout, "42");
});

test("a step of a run is a link, and its output is in its trace", () => {
  const running = { ...scene('let a = 1;\nprintln!("{a}");\nlet b = a;'), view: { run: 1 }, step: 2 };
  const [opened] = read(link(running)).scenes;
  assert.deepEqual([opened.view, opened.step], [{ run: 1 }, 2]);
  const printing = trace(opened).steps.filter(({ output }) => output);
  assert.deepEqual(
    printing.map(({ line, output }) => [line, output]),
    [[2, "1\n"]],
  );
});
