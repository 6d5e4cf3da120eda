import { solve, trace } from "../../../dist/api/faultline.js";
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
const lastLive = (scene) => told(scene).match(/first is live on lines \d (?:to|and) (\d)/)[1];
const rewritten = (scene, ...changes) =>
  changed(scene, { program: changes.reduce((text, [old, wanted]) => text.replace(old, wanted), scene.input.program) });
const compiles = (scene, ...changes) => !error(rewritten(scene, ...changes));
const verdict = (scene) => (compiles(scene) ? "Yes✓" : "No✓");

export default {
  borrowing: [
    (s) => [`On line ${lineOf(s, "&v")},`],
    (s) => [`Line ${error(s).line} is new`, `line ${lineOf(s, "println")} print`],
    (s) => [`starts on line ${lineOf(s, "&v")}`, `To line ${lastLive(s)}✓`],
    (s) => [`Line ${error(s).line}✓`, `Line ${lastLive(s)}✕`],
    (s) => [`exists on line ${lineOf(s, "push")}`, verdict(s), `after line ${lastLive(s)}`, "Before 2018"],
    nothing,
    (s) => [verdict(s)],
    (s) => [!compiles(s) && compiles(s, ["&text[..2]", "text[..2].to_string()"]) && "two different ways"],
  ],
  regions: [
    nothing,
    (s) => [
      `points ${s.input.demands["'t"].join(" and ")}`,
      `must end before point ${forbidden(s)}`,
      `only point ${s.input.demands["'x"]},`,
    ],
    nothing,
    (s) => [
      `In pass ${told(s).match(/Pass (\d): 'x[^.]*gains points 3/)[1]}, point ${forbidden(s)}`,
      `takes ${passes(s)} passes`,
    ],
    (s) => [`${solve(s).violations} contains point ${forbidden(s)}`],
    (s) => [`'s gains point ${solve(s).points["'s"][0]}`, `${solve(s).violations.length || "no"} conflict is reported`],
    (s) => [solve(s).violations.length ? "the conflict is found" : "missed"],
    (s) => [`chain of ${smallest(s).edges.length - 1} constraints, but this chain has ${s.input.edges.length}`],
    nothing,
    (s) => [`sets of points ${unions(s)} times, where repeated passes do so ${passes(s) * s.input.edges.length} times`],
  ],
  "rustc-errors": [
    (s) => [
      `error ${error(s).code}`,
      `borrow on line ${lineOf(s, "&v")}, the change on line ${error(s).line}, and a later use on line ${lastLive(s)}`,
      compiles(s, [/println.*/, ""]) && "No✓",
    ],
    (s) => [
      `error ${error(s).code}`,
      `used on line ${lineOf(s, "println")}`,
      compiles(s, ["let x = 5;", ""], ["let outer;", "let x = 5; $&"]) && "before the block✓",
    ],
    (s) => [
      `error ${error(s).code}`,
      !compiles(s, ["-> &", "-> &'static "]) &&
        compiles(s, ["-> &str", "-> String"], ["&copy", "copy"]) &&
        "String itself✓",
    ],
    (s) => [
      `Error ${error(s).code}`,
      `Line ${lineOf(s, "other =")} moves`,
      compiles(s, ["= name", "= name.clone()"]) && compiles(s, ["= name", "= &name"]) && "&name;✓",
    ],
    (s) => [`Error ${error(s).code} is on line ${error(s).line}`, `down, on line ${lineOf(s, "&total")}`],
    (s) => [`Line ${error(s).line} can never run`, verdict(s)],
    (s) => [!compiles(s) && compiles(s, ["&v", "v.clone()"]) && "mend it"],
  ],
};
