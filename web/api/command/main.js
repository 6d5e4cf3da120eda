#!/usr/bin/env node
// The command `faultline`. It reads and writes the files, and leaves the marking to the API.
import { readFile, readdir, stat, writeFile } from "node:fs/promises";
import { basename, join, relative, resolve } from "node:path";
import process from "node:process";
import { HELP, UsageError, readCommandLine } from "./command-line.js";
import { needsALook, summaryOf } from "./summary.js";

const EXIT = { done: 0, failed: 1, usage: 2, needsALook: 3 };
/** @type {Record<string, string>} */
const CAUSES = {
  ENOENT: "there is no such file or folder",
  EISDIR: "this is a folder, and a file is needed",
  EACCES: "permission was refused",
};

/**
 * A hand-in is a student's text, whose control characters must not steer the lecturer's terminal.
 * @param {string} line
 */
const tell = (line) => process.stderr.write(`${line.replace(/\p{Cc}/gu, " ")}\n`);

/**
 * @param {string} path
 * @returns {(error: NodeJS.ErrnoException) => never}
 */
const failedAt = (path) => (error) => {
  throw new Error(`${path}: ${CAUSES[error.code ?? ""] ?? error.message}`);
};

/** @param {string} path */
const read = (path) => readFile(path).catch(failedAt(path));

/**
 * Reads a file, or all the files in a folder. The names of those keep their folders, as they do in a zip.
 * @param {string} path
 */
async function readHandIns(path) {
  if (!(await stat(path).catch(failedAt(path))).isDirectory()) {
    return [{ name: basename(path), bytes: await read(path) }];
  }
  const files = [];
  for (const name of (await readdir(path, { recursive: true })).sort()) {
    const [file, parts] = [join(path, name), name.split(/[\\/]/)];
    const isHidden = parts.some((part) => part.startsWith(".") || part === "__MACOSX" || part === "__pycache__");
    if (!isHidden && (await stat(file)).isFile()) files.push({ name: parts.join("/"), bytes: await read(file) });
  }
  return files;
}

/** @type {(done: number, total: number) => void} */
function showProgress(done, total) {
  // The last call wipes the line.
  process.stderr.write(`\r\x1b[K${done < total ? `Marked ${done} of ${total}` : ""}`);
}

/** @param {import("./command-line.js").Order} order */
async function markClass({ sheet, handIns, roster, out, isStrict, options }) {
  const overwritten = [sheet, ...handIns].find((path) => out && relative(resolve(path), resolve(out)) === "");
  if (overwritten) throw new UsageError(`--out would overwrite ${overwritten}`);
  const given = { ...options, sheet: await read(sheet), roster: roster ? await read(roster) : undefined };
  const files = [];
  for (const path of handIns) files.push(...(await readHandIns(path)));

  const { mark } = await import("../python.js");
  const marks = await mark(files, { ...given, onProgress: process.stderr.isTTY ? showProgress : undefined });
  if (marks.rows.length === 0) throw new Error(`no hand-in was found in ${handIns.join(", ")}`);
  const table = marks.roster_bytes ?? marks.csv;
  if (out) await writeFile(out, table).catch(failedAt(out));
  else process.stdout.write(table);
  summaryOf(marks).forEach(tell);
  return isStrict && needsALook(marks) ? EXIT.needsALook : EXIT.done;
}

async function run() {
  const order = readCommandLine(process.argv.slice(2));
  if (typeof order === "object") return markClass(order);
  const { version } = JSON.parse(await readFile(new URL("../package.json", import.meta.url), "utf8"));
  process.stdout.write(order === "help" ? HELP : `${version}\n`);
  return EXIT.done;
}

// A reader such as `head` may close the pipe before the table has ended.
process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? EXIT.done : EXIT.failed));
process.exitCode = await run().catch((error) => {
  tell(`faultline: ${error.message}`);
  if (!(error instanceof UsageError)) return EXIT.failed;
  tell("Run “faultline --help” to see how it is used.");
  return EXIT.usage;
});
