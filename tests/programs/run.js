// Compares the built interpreter with compiled binaries on generated programs, in each edition:
// node tests/programs/run.js COUNT [FIRST_SEED]
// It goes through the seeds until rustc has accepted COUNT programs.
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { execute } from "../../dist/api/faultline.js";
import { EDITIONS, printOutcomes, readArguments } from "./compare.js";
import { generate } from "./generate.js";
import { runs, verdicts } from "./rustc.js";

const SEEDS_AT_ONCE = 100;

/** Gives null if the program is declined. */
function executed({ seed, program }, edition) {
  try {
    return execute({ lab: "regions", input: { program, edition } });
  } catch (error) {
    if (error.code === "invalid") return null;
    throw new Error(`The interpreter failed on seed ${seed}`, { cause: error });
  }
}

function judged(ours, real) {
  if (ours === null) return "declined";
  if (ours.end === "too-long" && real.end === "too-long") return "endless";
  if (ours.end === "too-long" && real.stdout.startsWith(ours.stdout)) return "stopped";
  return isDeepStrictEqual(ours, real) ? "same" : "wrong";
}

/**
 * Sorts seeds into lists. A program that rustc accepts is `same` (in its output, its end and the line of its panic),
 * `endless` for both, `stopped` at a limit though its binary ends, `declined` or `wrong`. One that rustc rejects is run
 * too, and is listed as `faulting` if it faults.
 */
export function compareRuns(edition, count, firstSeed = 1) {
  const outcomes = { same: [], endless: [], stopped: [], declined: [], wrong: [], faulting: [] };
  const accepted = [];
  for (let next = firstSeed; accepted.length < count; next += SEEDS_AT_ONCE) {
    const seeds = Array.from({ length: SEEDS_AT_ONCE }, (_, at) => next + at);
    const programs = seeds.map((seed) => generate(seed, edition));
    for (const [at, errors] of verdicts(programs, edition).entries()) {
      const entry = { seed: seeds[at], program: programs[at] };
      if (errors.length === 0) accepted.push(entry);
      else if (executed(entry, edition)?.end === "fault") outcomes.faulting.push(entry.seed);
    }
  }
  const sources = accepted.slice(0, count).map(({ program }) => program);
  for (const [at, real] of runs(sources, edition).entries()) {
    outcomes[judged(executed(accepted[at], edition), real)].push(accepted[at].seed);
  }
  return outcomes;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [count, firstSeed] = readArguments("run.js");
  for (const edition of EDITIONS) printOutcomes(edition, compareRuns(edition, count, firstSeed));
}
