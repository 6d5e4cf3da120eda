// The borrow checker beside the installed rustc. docs/borrow-checker.md says how to run it on many more programs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { compare } from "../programs/compare.js";

test("of 300 generated programs, none gets a wrong verdict, and 98 in 100 get exactly rustc's codes and lines", () => {
  const { exact, declined, wrong } = compare(300);
  assert.deepEqual({ declined, wrong }, { declined: [], wrong: [] });
  assert.ok(exact.length >= 294, `${exact.length} are exact`);
});

test("at any depth a program gets an answer, with the smaller stack of a browser's worker too", async () => {
  const shapes = [
    ["(", ")"],
    ["1 + -(1 + ", ")"],
    ["if 1 < 2 { ", " } else { 2 }"],
    ["match 1 { n if n > 0 => ", ", _ => 2 }"],
    ["{ for _ in 0..1 { let _y = ", "; } 1 }"],
    ["vec![", "].len()"],
    [`${"-".repeat(48)}(`, ")"],
    [`${"if true { 1 } else ".repeat(48)}{`, "}"],
    ["(", `)${".clone()".repeat(48)}`],
  ];
  const nested = ([open, close], times) => `let x = ${open.repeat(times)}1${close.repeat(times)};`;
  const workerData = shapes.flatMap((shape) => [1, 3, 4, 24, 31, 48, 64].map((times) => nested(shape, times)));
  const api = JSON.stringify(new URL("../../dist/api/faultline.js", import.meta.url));
  const script = `import(${api}).then(({ solve }) => {
    const { parentPort, workerData } = require("node:worker_threads");
    const answer = (program) => { try { return solve({ lab: "regions", input: { program } }).errors.length; } catch (error) { return error.message; } };
    parentPort.postMessage(workerData.map(answer));
  })`;
  const [answers] = await once(new Worker(script, { eval: true, workerData, resourceLimits: { stackSizeMb: 0.7 } }), "message");
  assert.deepEqual(answers.filter((answer) => answer !== 0 && !/levels deep$/.test(answer)), []);
  assert.ok(answers.filter((answer) => answer === 0).length > 40);
});
