// Random Rust programs that are well typed, so that rustc's only complaints are the borrow checker's.
import { Dice } from "./dice.js";
import { freeFunction, mainFunction, structItems } from "./items.js";
import { lineCount } from "./layout.js";
import { temporaries } from "./temporaries.js";

const FEWEST_LINES = 10;
const MOST_LINES = 50;
/** How often a program ignores each rule of thumb about moves, mutability and scopes. */
const CARELESSNESS = [0.003, 0.01, 0.04, 0.08];

/**
 * Tier 1 has integers, references, tuples, control flow and functions. Tier 2 adds structs and library types. Tier 3
 * has temporaries with destructors.
 */
const tierOf = (seed) => (seed % 3) + 1;

function draft(dice, tier, edition) {
  if (tier === 3) return temporaries(dice, edition);
  const program = { dice, tier, edition, carelessness: dice.pick(CARELESSNESS), structs: [], functions: [] };
  const structCount = tier === 2 ? dice.pick([0, 0, 0, 1, 1, 1, 1, 2]) : 0;
  const items = [
    ...dice.several(structCount, structCount, (at) => structItems(program, at)).flat(),
    ...dice.several(0, structCount > 0 ? 1 : dice.pick([2, 2, 3]), (at) => freeFunction(program, at)),
    mainFunction(program),
  ].join("\n\n");
  return `${items.includes("HashMap") ? "use std::collections::HashMap;\n\n" : ""}${items}\n`;
}

/** The source of the program that a seed stands for in an edition. */
export function generate(seed, edition) {
  const dice = new Dice(seed);
  for (;;) {
    const source = draft(dice, tierOf(seed), edition);
    if (lineCount(source) >= FEWEST_LINES && lineCount(source) <= MOST_LINES) return source;
  }
}
