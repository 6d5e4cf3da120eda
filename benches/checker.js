// The borrow checker in wasm, beside rustc on the same programs and beside itself on longer ones.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { solve, trace } from "../dist/api/faultline.js";
import { compiler, median, time, timeOnce } from "./timing.js";

const OPENING = `use std::collections::HashMap;
fn longer<'a>(a: &'a str, b: &'a str) -> &'a str {
    if a.len() > b.len() { a } else { b }
}
fn main() {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let mut total = 0;
    let mut best = "";
`;
const PARAGRAPH = `    let mut words = vec![String::from("a"), String::from("bc")];
    let first = &words[0];
    best = longer(best, "some text");
    for word in &words {
        total += longer(word, first).len();
    }
    if let Some(last) = words.last_mut() {
        last.push('!');
    }
    seen.insert(words[0].clone(), total);
`;
/** One function holds nearly all of it, which is the harder case. */
const programOf = (lines) => `${OPENING}${PARAGRAPH.repeat(lines / 10 - 1)}    println!("{best} {}", seen.len());\n}\n`;

/** Each reference is made from the one before, so the lifetimes depend on one another in a single long chain. */
function reborrows(lines) {
  const links = Array.from({ length: lines - 3 }, (_, index) => `let r${index + 1} = &mut *r${index};\n`);
  return `let mut n = 0;\nlet r0 = &mut n;\n${links.join("")}*r${lines - 3} = 1;\n`;
}

const scene = (program) => ({ lab: "regions", input: { program } });

const folder = mkdtempSync(join(tmpdir(), "faultline-"));

function timeRustc(program) {
  writeFileSync(join(folder, "main.rs"), program);
  const kind = program.includes("#[test]") ? "--test" : "--crate-type=lib";
  const flags = ["--edition=2024", "--emit=metadata", "--cap-lints=allow", kind, "main.rs"];
  return time(1, () => spawnSync(compiler, flags, { cwd: folder }));
}

const lines = readFileSync("tests/data/programs/first-course.jsonl", "utf8").trim().split("\n");
const course = lines.map((line) => JSON.parse(line).source);

const first = timeOnce(() => solve(scene(course[0])));
const firstRustc = timeRustc(course[0]);
console.log(
  `The first check: ${first.toFixed(0)} ms, and rustc ${firstRustc.toFixed(0)} ms: ` +
    `${(firstRustc / first).toFixed(1)} times as fast (aim: 1)`,
);

const own = course.map((program) => time(5, () => solve(scene(program))));
const theirs = course.map(timeRustc);
rmSync(folder, { recursive: true });
const ratio = median(own.map((milliseconds, index) => theirs[index] / milliseconds));
console.log(
  `The median of ${course.length} course programs: ${median(own).toFixed(2)} ms, and rustc ` +
    `${median(theirs).toFixed(0)} ms: ${ratio.toFixed(1)} times as fast (aim: 20)`,
);

for (const [name, programOfLength] of [
  ["Ordinary code", programOf],
  ["A chain of reborrows", reborrows],
]) {
  for (const call of [solve, (given) => trace(given, 0, 10)]) {
    const [short, long] = [40, 400].map((length) => time(20, () => call(scene(programOfLength(length)))));
    console.log(
      `${name}, ${call === solve ? "solved" : "traced"}: 400 lines take ${long.toFixed(1)} ms, ` +
        `${(long / short).toFixed(1)} times the time of 40 (aim: at most 20)`,
    );
  }
}
