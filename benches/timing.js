// What the benchmarks of the checker and the interpreter share.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** The compiler itself, without the time that rustup's proxy takes to find it. */
export const compiler = join(
  execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim(),
  "bin",
  "rustc",
);

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export function timeOnce(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median, in milliseconds, after as many rounds to warm up. */
export const time = (rounds, work) => median(Array.from({ length: 2 * rounds }, () => timeOnce(work)).slice(rounds));
