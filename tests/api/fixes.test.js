// The fixes for rejected programs, beside the installed rustc. docs/fixes.md says how to try many more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixes } from "../../dist/api/faultline.js";
import { generated, tryFixes } from "../programs/fixes.js";

const scene = (program) => ({ lab: "regions", input: { program } });

test("rustc accepts every fix of some generated programs", () => {
  const { offered, refused } = tryFixes([...generated(60, 1), ...generated(40, 1_000_001)]);
  assert.deepEqual(refused, []);
  assert.ok(offered > 20, `${offered} are offered`);
});

test("a program without errors has no fixes, and one that cannot be checked is refused", () => {
  assert.deepEqual(fixes(scene("let n = 1;")), []);
  assert.throws(() => fixes(scene("let n = ;")), { code: "invalid", message: /^line 1: / });
  assert.throws(() => fixes({ lab: "heap", input: { slots: [["a", 1]], index: 0 } }), { code: "invalid" });
});
