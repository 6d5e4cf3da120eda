// The interpreter in wasm, beside compiling and running the same programs and beside itself on longer runs, and the
// search for fixes, which is in the same module.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execute, fixes } from "../dist/api/faultline.js";
import { rows } from "../tests/rows.js";
import { compiler, median, time, timeOnce } from "./timing.js";

const run = (program) => execute({ lab: "regions", input: { program } });
const folder = mkdtempSync(join(tmpdir(), "faultline-"));

/** A program that rustc rejects is timed up to that verdict. */
function timeRustc(program) {
  writeFileSync(join(folder, "main.rs"), program);
  return time(1, () => {
    const { status } = spawnSync(compiler, ["--edition=2024", "--cap-lints=allow", "main.rs"], { cwd: folder });
    if (status === 0) spawnSync(join(folder, "main"));
  });
}

const programs = rows("data/programs/runs.jsonl").map(({ source }) => source);
const first = timeOnce(() => run(programs[0]));
const own = programs.map((program) => time(5, () => run(program)));
const theirs = programs.map(timeRustc);
rmSync(folder, { recursive: true });
const ratio = median(own.map((milliseconds, index) => theirs[index] / milliseconds));
console.log(`The first run: ${first.toFixed(0)} ms, and rustc ${theirs[0].toFixed(0)} ms`);
console.log(
  `The median of ${programs.length} programs: ${median(own).toFixed(2)} ms, and rustc ` +
    `${median(theirs).toFixed(0)} ms: ${ratio.toFixed(1)} times as fast (aim: 20)`,
);

const loop = (rounds) =>
  `let mut words = Vec::new();\nfor n in 0..${rounds} {\nwords.push(n.to_string());\nif n % 3 == 0 { words.pop(); }\n}`;
const [short, long] = [30_000, 300_000].map((rounds) => time(3, () => run(loop(rounds))));
console.log(
  `900,000 steps take ${long.toFixed(0)} ms, ${(long / short).toFixed(1)} times the time of 90,000 (aim: at most 15)`,
);
for (const [name, program] of [
  ["An endless loop", "loop {}"],
  ["An endless sum within the library", "let sum: u128 = (0..u128::MAX).sum();"],
  ["Endless recursion", "fn down() { down() }\nfn main() { down() }"],
]) {
  console.log(`${name} is stopped after ${timeOnce(() => run(program)).toFixed(0)} ms`);
}

const rejected = rows("data/programs/first-course.jsonl").filter(({ errors }) => errors.length > 0);
const timeFixes = (program) => time(2, () => fixes({ lab: "regions", input: { program } }));
const times = rejected.map(({ source }) => timeFixes(source));
const padding = Array.from({ length: 100 }, (_, at) => `fn more${at}(text: &str) -> usize {\ntext.len() }\n`).join("");
const padded = rejected.map(({ source }) => timeFixes(source + padding));
for (const [name, all] of [
  ["course programs", times],
  ["the same with 200 more lines", padded],
]) {
  console.log(
    `Fixes for ${name}: a median of ${median(all).toFixed(0)} ms, and at most ${Math.max(...all).toFixed(0)} ms`,
  );
}
