// Random Rust programs that are well typed, so that rustc's only complaints are the borrow checker's.
import { closureItems, closureTier, utilitiesFor } from "./closures.js";
import { Dice } from "./dice.js";
import { freeFunction, mainFunction, structItems } from "./items.js";
import { lineCount } from "./layout.js";
import { traitItems, traitTier } from "./own-traits.js";
import { temporaries } from "./temporaries.js";

const FEWEST_LINES = 10;
const MOST_LINES = { 1: 50, 2: 50, 3: 50, 4: 40, 5: 75 };
/** The seeds up to this one stand for tiers 1 to 3, and the later ones for tiers 4 and 5. */
const LAST_BASIC_SEED = 1_000_000;
/** How often a program ignores each rule of thumb about moves, mutability and scopes. */
const CARELESSNESS = [0.003, 0.01, 0.04, 0.08];

/**
 * Tier 1 has integers, references, tuples, control flow and functions. Tier 2 adds structs and library types. Tier 3
 * has temporaries with destructors. Tier 4 adds closures and threads to tier 2, and tier 5 adds a trait of the
 * program's own.
 */
const tierOf = (seed) => (seed <= LAST_BASIC_SEED ? (seed % 3) + 1 : (seed % 2) + 4);

/**
 * A tier may offer more `[weight, make]` pairs for statements and expressions, and more statements to end `main`. Its
 * `telltale` matches code that has what the tier is about.
 */
const NO_ADDITIONS = { moreStatements: () => [], moreExpressions: () => [], lastStatements: () => [] };
const ADDITIONS = { 4: closureTier, 5: traitTier };

function basicItems(program) {
  const { dice, tier } = program;
  const structCount = tier === 2 ? dice.pick([0, 0, 0, 1, 1, 1, 1, 2]) : 0;
  return [
    ...dice.several(structCount, structCount, (at) => structItems(program, at)).flat(),
    ...dice.several(0, structCount > 0 ? 1 : dice.pick([2, 2, 3]), (at) => freeFunction(program, at)),
  ];
}

const ITEMS = { 1: basicItems, 2: basicItems, 4: closureItems, 5: traitItems };

/** Whether a draft lacks what its tier is about, or borrows a temporary for want of anything that lives long enough. */
const isDull = ({ telltale, bodies }, code) => !telltale.test(code) || bodies.some(({ makeshifts }) => makeshifts > 0);

function draft(dice, tier, edition) {
  if (tier === 3) return temporaries(dice, edition);
  // The later tiers have more ways to fail, so they take more care.
  const carelessness = dice.pick(CARELESSNESS) * (tier > 3 ? 0.3 : 1);
  const declared = { structs: [], objects: [], functions: [], factories: [], bodies: [] };
  const program = { dice, tier, edition, carelessness, ...declared, ...(ADDITIONS[tier] ?? NO_ADDITIONS) };
  const written = [...ITEMS[tier](program), mainFunction(program)].join("\n\n");
  if (tier > 3 && isDull(program, written)) return draft(dice, tier, edition);
  const items = [...utilitiesFor(written), written].join("\n\n");
  return `${items.includes("HashMap") ? "use std::collections::HashMap;\n\n" : ""}${items}\n`;
}

/** The source of the program that a seed stands for in an edition. */
export function generate(seed, edition) {
  const dice = new Dice(seed);
  const tier = tierOf(seed);
  for (;;) {
    const source = draft(dice, tier, edition);
    if (lineCount(source) >= FEWEST_LINES && lineCount(source) <= MOST_LINES[tier]) return source;
  }
}
