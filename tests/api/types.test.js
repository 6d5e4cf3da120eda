import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import * as api from "../../dist/api/faultline.js";
import { handIn, sheetOf } from "../homework.js";
import { rows } from "../rows.js";

const released = new URL("../released/", import.meta.url);
const entries = rows("released/v1.jsonl");

/** What tsc says of a program that stands beside the released types. */
function complaints(lines) {
  const name = fileURLToPath(new URL("program.ts", released));
  const source = ['import type * as V1 from "./v1.js";', 'import * as Now from "../../dist/api/faultline.js";', ...lines].join("\n");
  const options = { strict: true, noEmit: true, types: [], lib: ["lib.es2022.d.ts"], module: ts.ModuleKind.ES2022, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (file) => (file === name ? source : readFile(file));
  return ts.getPreEmitDiagnostics(ts.createProgram([name], options, host)).map((one) => ts.flattenDiagnosticMessageText(one.messageText, "\n"));
}

test("a program typed against version 1 still compiles, and finds its functions", () => {
  const declared = readFileSync(new URL("v1.d.ts", released), "utf8");
  const functions = [...declared.matchAll(/^export function (\w+)/gm)].map((match) => match[1]);
  const types = [...declared.matchAll(/^export (?:type|interface) (\w+)/gm)].map((match) => match[1]);
  assert.deepEqual(functions.filter((name) => typeof api[name] !== "function"), []);
  const solves = ["Collection", "Workload", "Erase", "Script", "Regions"].map(
    (form) => `((scene: V1.Scene<V1.${form}Input>): V1.${form}Output => Now.solve(scene));`,
  );
  const program = [
    ...solves,
    ...functions.filter((name) => name !== "solve").map((name) => `Now.${name} satisfies typeof V1.${name};`),
    ...types.map((name) => `export type Still${name} = Now.${name};`),
  ];
  assert.deepEqual(complaints(program), []);
  assert.equal(complaints(["Now.link satisfies typeof V1.trace;"]).length, 1);
});

test("a program typed against the release with homework still compiles", () => {
  const uses = (file, module, alias) => {
    const declared = readFileSync(new URL(`${file}.d.ts`, released), "utf8");
    const named = (pattern) => [...new Set([...declared.matchAll(pattern)].map((match) => match[1]))];
    return [
      `import type * as Old${alias} from "./${file}.js";`,
      `import * as ${alias} from "../../dist/api/${module}.js";`,
      ...named(/^export function (\w+)/gm).filter((name) => name !== "solve").map((name) => `${alias}.${name} satisfies typeof Old${alias}.${name};`),
      ...named(/^export (?:type|interface) (\w+)/gm).map((name) => `export type ${alias}${name} = ${alias}.${name};`),
    ];
  };
  const solves = ["AnyErase", "AnyScript", "Program"].map((form) => `((scene: OldApi.Scene<OldApi.${form}Input>): OldApi.${form}Output => Api.solve(scene));`);
  assert.deepEqual(complaints([...uses("v1-homework", "faultline", "Api"), ...uses("v1-python", "python", "Python"), ...solves, '["a"].map(Api.mark);']), []);
});

test("what the calls return has the declared types", () => {
  const scenes = entries.flatMap((entry) => entry.shows).filter((shown) => shown.result && !shown.result.error).map((shown) => shown.scene);
  const handIns = entries.filter((entry) => entry.kind === "hand-in").map((entry) => entry.text);
  const typed = (value, type) => `(${JSON.stringify(value)}) satisfies ${type};`;
  const program = [
    ...scenes.flatMap((scene) => [typed(api.solve(scene), "Now.Output"), typed(api.trace(scene, 0, 4), "Now.Trace"), typed(api.read(api.link(scene)), "Now.Reading")]),
    typed(api.counterexample({ lab: "regions", rules: "bug" }), "Now.Counterexample"),
    typed(api.exercise({ lab: "heap", task: "break", seed: 1 }), "ReturnType<typeof Now.exercise>"),
    typed(api.mark([...handIns.slice(0, 4), "no link"]), "ReturnType<typeof Now.mark>"),
    typed(api.mark([handIn(sheetOf("swaps"), "Student 1", []), "#/damaged"], { sheet: sheetOf("swaps") }), "Now.HomeworkMarks"),
  ];
  assert.deepEqual(complaints(program), []);
});

test("a scene with words for keys has its own output type, and may have any input as a test", () => {
  const program = [
    'const words: Now.AnyEraseInput = { slots: [["a", "fig"]], index: 0 };',
    'Now.solve({ lab: "heap", input: words, cases: [words, { ops: [["build"]] }] }) satisfies Now.AnyEraseOutput;',
    "((scene: Now.Scene<Now.AnyEraseInput> | Now.Scene<Now.EraseInput> | Now.Scene) => Now.trace(scene));",
  ];
  assert.deepEqual(complaints(program), []);
});
