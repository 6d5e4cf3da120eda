import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import * as api from "../../dist/api/faultline.js";
import { handIn, sheetOf } from "../homework.js";
import { rows } from "../rows.js";

const entries = ["v1", "v1-textbook-heaps", "v1-hotspot", "v1-programs", "v1-homework"].flatMap((file) =>
  rows(`released/${file}.jsonl`),
);

/** What tsc says of a program that imports the API as `Api`. */
function complaints(lines) {
  const name = fileURLToPath(new URL("program.ts", import.meta.url));
  const source = ['import * as Api from "../../dist/api/faultline.js";', ...lines].join("\n");
  const options = {
    strict: true,
    noEmit: true,
    types: [],
    lib: ["lib.es2022.d.ts"],
    module: ts.ModuleKind.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (file) => (file === name ? source : readFile(file));
  return ts
    .getPreEmitDiagnostics(ts.createProgram([name], options, host))
    .map((one) => ts.flattenDiagnosticMessageText(one.messageText, "\n"));
}

const typed = (value, type) => `(${JSON.stringify(value)}) satisfies ${type};`;

test("what the calls return has the declared types, for every form of input", () => {
  const scenes = entries
    .flatMap((entry) => entry.shows)
    .filter((shown) => shown.result && !shown.result.error)
    .map((shown) => shown.scene);
  const handIns = entries.filter((entry) => entry.kind === "hand-in").map((entry) => entry.text);
  const program = [
    ...scenes.flatMap((scene) => [
      typed(api.solve(scene), "Api.Output"),
      typed(api.trace(scene, 0, 4), "Api.Trace"),
      typed(api.read(api.link(scene)), "Api.Reading"),
    ]),
    typed(JSON.parse(api.exportScene(scenes[0], "scene")), "Api.Scene"),
    typed(api.counterexample({ lab: "regions", rules: "bug" }), "Api.Counterexample"),
    typed(api.exercise({ lab: "heap", task: "break", seed: 1 }), "Api.Exercise"),
    typed(api.mark([...handIns.slice(0, 4), "no link"]), "Api.MarkSheet"),
    typed(
      api.mark([handIn(sheetOf("swaps"), "Student 1", []), "#/damaged"], { sheet: sheetOf("swaps") }),
      "Api.HomeworkMarks",
    ),
  ];
  assert.deepEqual(complaints(program), []);
});

test("each form of input has its own output type, and every task has a name", () => {
  const program = [
    'const words: Api.EraseInput = { slots: [["a", "fig"]], index: 0 };',
    'Api.solve({ lab: "heap", input: words, cases: [words, { ops: [["build"]] }] }) satisfies Api.EraseOutput;',
    'Api.solve({ lab: "regions", input: { program: "" } }).errors.length;',
    '["predict", "break", "repair", "do", "tune", "compile", "write"] satisfies Api.Task[];',
  ];
  assert.deepEqual(complaints(program), []);
  assert.equal(complaints([program[0], 'Api.solve({ lab: "heap", input: words }).errors;']).length, 1);
});

test("mark refuses options that it does not know, and so an index from map", () => {
  assert.throws(() => ["#/heap"].map(api.mark), { code: "invalid", message: /options/ });
  assert.throws(() => api.mark("#/heap", { shet: "" }), { code: "invalid", message: /shet/ });
});
