// Asks rustc about every fix that the built API offers:
// node tests/programs/fixes.js COUNT [FIRST_SEED]     for generated programs
// node tests/programs/fixes.js FILE.jsonl             for the `source` of each line
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fixes, solve } from "../../dist/api/faultline.js";
import { readArguments } from "./compare.js";
import { generate } from "./generate.js";
import { verdict, verdicts } from "./rustc.js";

const EDITION = 2024;
const scene = (program) => ({ lab: "regions", input: { program, edition: EDITION } });

function isRejected(program) {
  try {
    return solve(scene(program)).errors.length > 0;
  } catch (error) {
    if (error.code === "invalid") return false;
    throw error;
  }
}

/** Counts the programs that the checker rejects, those that get a fix, and the fixes. Lists the fixes that rustc refuses. */
export function tryFixes(programs, judge = (texts) => verdicts(texts, EDITION)) {
  const offers = programs.filter(isRejected).map((program) => fixes(scene(program)));
  const texts = offers.flat().map(({ program }) => program);
  const errors = judge(texts);
  return {
    rejected: offers.length,
    fixed: offers.filter((offered) => offered.length > 0).length,
    offered: texts.length,
    refused: texts.filter((_, at) => errors[at].length > 0),
  };
}

export const generated = (count, firstSeed) =>
  Array.from({ length: count }, (_, at) => generate(firstSeed + at, EDITION));

function fromFile(path) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  // Such a program may name its own crate, so it cannot be a module of a batch.
  const oneByOne = (texts) =>
    texts.map((text) => verdict(/fn main/.test(text) ? text : `${text}\nfn main() {}`, EDITION));
  return tryFixes(
    lines.map((line) => JSON.parse(line).source),
    oneByOne,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const result = process.argv[2]?.endsWith(".jsonl")
    ? fromFile(process.argv[2])
    : tryFixes(generated(...readArguments("fixes.js")));
  for (const program of result.refused) console.log(`rustc refuses this fix:\n${program}`);
  console.log(
    `${result.fixed} of ${result.rejected} rejected programs get a fix. rustc refuses ${result.refused.length} of the ${result.offered} fixes.`,
  );
  if (result.refused.length > 0) process.exitCode = 1;
}
