// The borrow checker beside the installed rustc. docs/borrow-checker.md says how to run it on many more programs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "../../dist/api/faultline.js";
import { compare } from "../programs/compare.js";

test("of 300 generated programs, none gets a wrong verdict, and 98 in 100 get exactly rustc's codes and lines", () => {
  const { exact, declined, wrong } = compare(300);
  assert.deepEqual({ declined, wrong }, { declined: [], wrong: [] });
  assert.ok(exact.length >= 294, `${exact.length} are exact`);
});

test("the deepest programs within the limits fit the module's stack", () => {
  const nested = (open, close, times) => `let x = ${open.repeat(times)}1${close.repeat(times)};`;
  const programs = [
    nested("(", ")", 64),
    nested("1 + -(1 + ", ")", 60),
    nested("if 1 < 2 { 1 + ", " } else { 2 }", 50),
    nested("match 1 { n if n > 0 => ", ", _ => 2 }", 62),
    nested("{ for _ in 0..1 { let _y = ", "; } 1 }", 31),
    nested("vec![", "].len()", 62),
  ];
  for (const program of programs) assert.deepEqual(solve({ lab: "regions", input: { program } }), { errors: [] });
});
