// The borrow checker beside the installed rustc. docs/borrow-checker.md says how to run it on many more programs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { EDITIONS, compare } from "../programs/compare.js";
import { disagreements } from "../programs/traits.js";

const SAMPLES = [
  ["generated programs", 300, 1],
  ["generated programs with closures and traits", 200, 1_000_001],
];

for (const edition of EDITIONS) {
  for (const [what, count, firstSeed] of SAMPLES) {
    test(`of ${count} ${what} in edition ${edition}, none gets a wrong verdict, and 98 in 100 get exactly rustc's errors`, () => {
      const { exact, declined, wrong } = compare(edition, count, firstSeed);
      assert.deepEqual({ declined, wrong }, { declined: [], wrong: [] });
      assert.ok(exact.length >= 0.98 * count, `${exact.length} are exact`);
    });
  }
}

test("a program is blamed for a missing impl only where rustc finds none either", () => {
  const { tried, wrong } = disagreements();
  assert.deepEqual(wrong, []);
  assert.ok(tried > 2000);
});

test("at any depth a program gets an answer, with the smaller stack of a browser's worker too", async () => {
  const depths = [1, 3, 4, 24, 31, 48, 64];
  // The third cell is the greatest of these depths that is within the limits of docs/borrow-checker.md.
  const shapes = [
    ["(", ")", 64],
    ["1 + -(1 + ", ")", 31],
    ["if 1 < 2 { ", " } else { 2 }", 64],
    ["match 1 { n if n > 0 => ", ", _ => 2 }", 64],
    ["{ for _ in 0..1 { let _y = ", "; } 1 }", 31],
    ["vec![", "].len()", 48],
    [`${"-".repeat(48)}(`, ")", 1],
    [`${"if true { 1 } else ".repeat(48)}{`, "}", 1],
    ["(", `)${".clone()".repeat(48)}`, 1],
  ];
  const nested = ([open, close], times) => `let x = ${open.repeat(times)}1${close.repeat(times)};`;
  const workerData = shapes.flatMap((shape) => depths.map((times) => nested(shape, times)));
  const api = JSON.stringify(new URL("../../dist/api/faultline.js", import.meta.url));
  const script = `import(${api}).then(({ solve }) => {
    const { parentPort, workerData } = require("node:worker_threads");
    const answer = (program) => { try { return solve({ lab: "regions", input: { program } }).errors.length; } catch (error) { return error.message; } };
    parentPort.postMessage(workerData.map(answer));
  })`;
  const [answers] = await once(
    new Worker(script, { eval: true, workerData, resourceLimits: { stackSizeMb: 0.7 } }),
    "message",
  );
  const expected = shapes.flatMap(([, , deepest]) => depths.map((times) => (times <= deepest ? 0 : "too deep")));
  assert.deepEqual(
    answers.map((answer) => (/levels deep$/.test(answer) ? "too deep" : answer)),
    expected,
  );
});
