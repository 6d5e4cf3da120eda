// Compares the built borrow checker with rustc on generated programs, in each edition:
// node tests/programs/compare.js COUNT [FIRST_SEED]
// The seeds from 1000001 on give programs with closures and traits.
import { fileURLToPath } from "node:url";
import { solve } from "../../dist/api/faultline.js";
import { generate } from "./generate.js";
import { verdicts } from "./rustc.js";

export const EDITIONS = [2024, 2021];
const SEEDS_SHOWN = 10;

const multiset = (errors) =>
  errors
    .map(({ code, line }) => `${code} at ${line}`)
    .sort()
    .join();

function outcome(seed, input, expected) {
  let errors;
  try {
    ({ errors } = solve({ lab: "regions", input }));
  } catch (error) {
    if (error.code === "invalid") return "declined";
    throw new Error(`The checker failed on seed ${seed}`, { cause: error });
  }
  if (multiset(errors) === multiset(expected)) return "exact";
  return (errors.length === 0) === (expected.length === 0) ? "different" : "wrong";
}

/**
 * Sorts seeds into four lists: `exact` (rustc's codes and lines), `declined`, `different` (both reject, with other
 * errors) and `wrong` (only one accepts).
 */
export function compare(edition, count, firstSeed = 1) {
  const seeds = Array.from({ length: count }, (_, at) => firstSeed + at);
  const programs = seeds.map((seed) => generate(seed, edition));
  const expected = verdicts(programs, edition);
  const outcomes = { exact: [], declined: [], different: [], wrong: [] };
  for (const [at, seed] of seeds.entries()) {
    outcomes[outcome(seed, { program: programs[at], edition }, expected[at])].push(seed);
  }
  return outcomes;
}

/** Gives the count and the first seed from the command line, or else prints the usage of this script and exits. */
export function readArguments(script) {
  const [count, firstSeed = 1] = process.argv.slice(2).map(Number);
  if (![count, firstSeed].every((number) => Number.isInteger(number) && number > 0)) {
    console.error(`Usage: node tests/programs/${script} COUNT [FIRST_SEED]`);
    process.exit(2);
  }
  return [count, firstSeed];
}

/** Prints how many seeds each list has, and the first few of them. A wrong outcome makes the script fail. */
export function printOutcomes(edition, outcomes) {
  for (const [name, seeds] of Object.entries(outcomes)) {
    const examples = seeds.length > 0 ? ` (seeds ${seeds.slice(0, SEEDS_SHOWN).join(", ")})` : "";
    console.log(`edition ${edition}, ${name}: ${seeds.length}${examples}`);
  }
  if (outcomes.wrong.length > 0) process.exitCode = 1;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [count, firstSeed] = readArguments("compare.js");
  for (const edition of EDITIONS) printOutcomes(edition, compare(edition, count, firstSeed));
}
