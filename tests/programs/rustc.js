// The installed rustc's verdicts, and the runs of what it compiles. A verdict is a list of `{code, line}` sorted by
// line, and empty if rustc accepts.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const FLAGS = ["--emit=metadata", "--error-format=json", "--cap-lints", "allow"];
const BATCH_SIZE = 100;
const MOST_MILLISECONDS = 2000;
/** The borrow checker's errors that have no code. */
const UNCODED_MESSAGES = ["lifetime may not live long enough", "captured variable cannot escape `FnMut` closure body"];

/** Errors of the borrow checker proper. Each stays within its function, while any other may hide errors elsewhere. */
const LOCAL_CODES = new Set([
  null,
  "E0309",
  "E0310",
  "E0373",
  "E0381",
  "E0382",
  "E0384",
  "E0499",
  "E0500",
  "E0501",
  "E0502",
  "E0503",
  "E0505",
  "E0506",
  "E0507",
  "E0508",
  "E0509",
  "E0510",
  "E0515",
  "E0521",
  "E0524",
  "E0594",
  "E0596",
  "E0597",
  "E0621",
  "E0700",
  "E0713",
  "E0716",
]);

/** Compiles the first of the files, which map names to sources, and gives rustc's errors. */
function diagnostics(files, edition) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-programs-"));
  try {
    for (const [name, source] of files) writeFileSync(join(folder, name), source);
    const [root] = files.keys();
    const flags = [...FLAGS, `--edition=${edition}`];
    const run = spawnSync("rustc", [...flags, root], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
    if (run.error) throw run.error;
    const errors = run.stderr
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line))
      .filter(({ level, message }) => level === "error" && !message.startsWith("aborting due to"));
    if (run.status !== (errors.length > 0 ? 1 : 0)) throw new Error(`rustc failed:\n${run.stderr}`);
    return errors;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** rustc's errors as `{file, code, line}`. Any other error without a code, such as one of syntax, gets its message. */
function locatedErrors(files, edition) {
  return diagnostics(files, edition).map(({ code, message, spans, rendered }) => {
    let span = spans.find(({ is_primary }) => is_primary);
    while (span && !files.has(span.file_name)) span = span.expansion?.span;
    if (!span) throw new Error(`rustc blames no line of the program:\n${rendered}`);
    const uncoded = UNCODED_MESSAGES.includes(message) ? null : message;
    return { file: span.file_name, code: code?.code ?? uncoded, line: span.line_start };
  });
}

const byLine = (one, other) => one.line - other.line;
const toVerdict = (errors) => errors.map(({ code, line }) => ({ code, line })).sort(byLine);

export const verdict = (source, edition) => toVerdict(locatedErrors(new Map([["main.rs", source]]), edition));

function batchVerdicts(sources, edition) {
  if (sources.length === 0) return [];
  const root = `${sources.map((_, at) => `mod program_${at};\n`).join("")}fn main() {}\n`;
  const modules = sources.map((source, at) => [`program_${at}.rs`, source]);
  const errors = locatedErrors(new Map([["main.rs", root], ...modules]), edition);
  if (errors.some(({ file }) => file === "main.rs")) return sources.map((source) => verdict(source, edition));
  const found = modules.map(([name]) => toVerdict(errors.filter(({ file }) => file === name)));
  const isLocal = found.map((one) => one.every(({ code }) => LOCAL_CODES.has(code)));
  if (isLocal.every(Boolean)) return found;
  const others = batchVerdicts(
    sources.filter((_, at) => isLocal[at]),
    edition,
  );
  return sources.map((source, at) => (isLocal[at] ? others.shift() : verdict(source, edition)));
}

/** Runs one program of a batch, and gives what it prints and how it ends. */
function outcome(binary, at) {
  const { stdout, stderr, error } = spawnSync(binary, [`${at}`], { encoding: "utf8", timeout: MOST_MILLISECONDS });
  // The program has run for too long, has printed too much, or has overflowed its stack.
  if (error || stderr.includes("overflowed its stack")) return { end: "too-long" };
  const [, file, line] = stderr.match(/panicked at (.*?):(\d+):/) ?? [];
  if (!file) return { stdout, end: "finished" };
  return file === `program_${at}.rs` ? { stdout, end: "panic", line: Number(line) } : { stdout, end: "panic" };
}

function batchRuns(sources, edition) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-programs-"));
  try {
    for (const [at, source] of sources.entries()) {
      writeFileSync(join(folder, `program_${at}.rs`), `${source}\npub fn start() { main() }\n`);
    }
    const modules = sources.map((_, at) => `mod program_${at};\n`).join("");
    const starts = sources.map((_, at) => `program_${at}::start`).join(", ");
    const chosen = "std::env::args().nth(1).unwrap().parse::<usize>().unwrap()";
    writeFileSync(join(folder, "main.rs"), `${modules}fn main() { [${starts}][${chosen}]() }\n`);
    execFileSync("rustc", ["--cap-lints=allow", `--edition=${edition}`, "main.rs"], { cwd: folder });
    return sources.map((_, at) => outcome(join(folder, "main"), at));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function inBatches(sources, work) {
  const starts = Array.from({ length: Math.ceil(sources.length / BATCH_SIZE) }, (_, at) => at * BATCH_SIZE);
  return starts.flatMap((start) => work(sources.slice(start, start + BATCH_SIZE)));
}

/** Compiles programs that rustc accepts, as debug builds, and runs each. The results have the form of `execute`'s. */
export const runs = (sources, edition) => inBatches(sources, (batch) => batchRuns(batch, edition));

/** The same as the `verdict` of each, but faster: rustc starts once for many programs, as modules of one crate. */
export const verdicts = (sources, edition) => inBatches(sources, (batch) => batchVerdicts(batch, edition));
