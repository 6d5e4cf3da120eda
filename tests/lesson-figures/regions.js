import { solve, trace } from "../../dist/api/faultline.js";
import { changed, nothing, smallest, sum, told } from "./shared.js";

const passes = (scene) =>
  trace({ ...scene, strategy: "passes" })
    .steps.findLast((step) => step.phase?.startsWith("pass"))
    .phase.slice(5);
const unions = (scene) =>
  sum(
    told(scene)
      .match(/outlive '|share all/g)
      .map((word) => (word === "share all" ? 2 : 1)),
  );
const forbidden = ({ input }) => input.forbidden["'x"][0];

const error = (scene) => solve(scene).errors[0];
const lineOf = ({ input }, code) => input.program.split("\n").findIndex((line) => line.includes(code)) + 1;
const lastLive = (scene) => told({ ...scene, view: {} }).match(/first is live on lines \d (?:to|and) (\d)/)[1];
const rewritten = (scene, ...changes) =>
  changed(scene, { program: changes.reduce((text, [old, wanted]) => text.replace(old, wanted), scene.input.program) });
const compiles = (scene, ...changes) => !error(rewritten(scene, ...changes));
/** Makes sure that a task starts from a program that is refused and ends in one that compiles, and gives no phrase. */
const mended = (scene, solution) => (!compiles(scene) && compiles(solution) ? [] : ["a program that was mended"]);
const verdict = (scene) => (compiles(scene) ? "Yes✓" : "No✓");

export default {
  ownership: [
    nothing,
    (s) => [told(s).includes("frees a block on the heap") && "free its block"],
    (s) => [told(s).includes("moves to other") && "to other✓"],
    mended,
    (s) => [told(s).includes("use after free") && "run them anyway"],
    (s) => [told(s).includes("frees 2 blocks") && "Two✓"],
    mended,
  ],
  borrowing: [
    () => ["&v[0]"],
    (s) => ["push(4)", told(s).includes("use after free") && "has been freed✓"],
    (s) => [`end on line ${lastLive(s)}`],
    (s) => [`Line ${lineOf(s, "&v")} That`, `Line ${error(s).line}✓`, `Line ${lastLive(s)} That`],
    (s, solved) => ["push(4)", ...mended(s, solved)],
    (s, solved) => ["push(4)", ...mended(s, solved)],
    mended,
    (s, solved) => [compiles(s, ["&text[..2]", "text[..2].to_string()"]) && ".to_string()", ...mended(s, solved)],
  ],
  "named-lifetimes": [
    (s) => [!compiles(s) && "still borrowed✓"],
    (s) => [["bo", "ada"].every((name) => !compiles(s, ["println", `drop(${name}); $&`])) && "Both strings✓"],
    mended,
    (s) => [/Through best, line \d+ reads memory/.test(told(s)) && "to print best"],
    (s) => [verdict(s)],
    mended,
    (s) => [!compiles(s) && "No✓"],
  ],
  regions: [
    nothing,
    (s) => [
      `points ${s.input.demands["'t"].join(" and ")}`,
      `must end before point ${forbidden(s)}`,
      `only point ${s.input.demands["'x"]}.`,
    ],
    nothing,
    (s) => [
      `In pass ${told(s).match(/Pass (\d): 'x[^.]*gains points 3/)[1]}, point ${forbidden(s)}`,
      `takes ${passes(s)} passes`,
    ],
    (s) => [
      `${solve(s).violations} contains point ${forbidden(s)}`,
      s.input.demands["'t"].includes(forbidden(s)) && "'t✓",
    ],
    (s) => [`'s gains point ${solve(s).points["'s"][0]}`, `${solve(s).violations.length || "no"} conflict is reported`],
    (s) => [solve(s).violations.length ? "the conflict is found" : "missed"],
    (s) => [`chain of ${smallest(s).edges.length - 1} constraints, but this chain has ${s.input.edges.length}`],
    nothing,
    (s) => [
      `between lifetimes ${unions(s)} times, while repeated passes do so ${passes(s) * s.input.edges.length} times`,
    ],
  ],
  "rustc-errors": [
    (s) => [
      `error ${error(s).code}`,
      `borrow on line ${lineOf(s, "&v")}, the change on line ${error(s).line}, and a later use on line ${lastLive(s)}`,
      compiles(s, [/println.*/, ""]) && "No✓",
    ],
    (s, solved) => [`error ${error(s).code}`, "let x = 5", ...mended(s, solved)],
    (s) => [
      `error ${error(s).code}`,
      !compiles(s, ["-> &", "-> &'static "]) &&
        compiles(s, ["-> &str", "-> String"], ["&copy", "copy"]) &&
        "String itself✓",
    ],
    (s, solved) => [`Error ${error(s).code}`, `Line ${lineOf(s, "other =")} moves`, ...mended(s, solved)],
    (s, solved) => [
      `Error ${error(s).code} is on line ${error(s).line}`,
      `later, on line ${lineOf(s, "&total")}`,
      ...mended(s, solved),
    ],
    (s) => [`Line ${error(s).line} can never run`, verdict(s)],
    mended,
  ],
};
