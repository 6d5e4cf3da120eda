// The borrow checker in wasm, beside rustc on the same program and beside itself on a longer one.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { solve } from "../dist/api/faultline.js";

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

/** The median, in milliseconds, after as many rounds to warm up. */
function time(rounds, work) {
  const times = Array.from({ length: 2 * rounds }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.slice(rounds).sort((a, b) => a - b)[rounds >> 1];
}

const check = (lines, rounds) => {
  const scene = { lab: "regions", input: { program: programOf(lines) } };
  return time(rounds, () => solve(scene));
};

const folder = mkdtempSync(join(tmpdir(), "faultline-"));
writeFileSync(join(folder, "main.rs"), programOf(40));
// The compiler itself, without the time that rustup's proxy takes to find it.
const compiler = join(execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim(), "bin", "rustc");
const rustc = time(10, () =>
  execFileSync(compiler, ["--edition=2021", "--emit=metadata", "--cap-lints=allow", "main.rs"], { cwd: folder }),
);
rmSync(folder, { recursive: true });

const [short, long] = [check(40, 200), check(400, 20)];
console.log(
  `40 lines: ${short.toFixed(2)} ms, and rustc ${rustc.toFixed(0)} ms: ${(rustc / short).toFixed(1)} times as fast (aim: 20)`,
);
console.log(`400 lines: ${long.toFixed(1)} ms: ${(long / short).toFixed(1)} times the time (aim: at most 20)`);
