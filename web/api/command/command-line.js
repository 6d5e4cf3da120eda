// Reads the arguments of the command.
import { parseArgs } from "node:util";

export const HELP = `Marks a class's homework.

Usage: faultline mark SHEET HAND-INS... [options]

  SHEET       Your sheet: its Markdown file, or a file that holds its link.
  HAND-INS    The zip that Canvas or Moodle exports, a folder, or single files.
              They may hold links, saved mail, or students' .py or .rs files.

Options:
  --roster FILE     The CSV that your gradebook exports. It is written out with
                    the marks filled in. Without it, you get a table of all marks.
  --out FILE        Write the table to this file, and not to standard output.
  --column TITLE    The roster's column for the marks. "" adds a new column.
  --match FILE=WHO  Give a hand-in to the student with this id or name. It can
                    be given several times.
  --question N      Mark only this question. Files of code need it if several
                    questions take code.
  --strict          Exit with 3 if a hand-in needs a look from you.
  --help, --version

Exit codes: 0 marked, 1 nothing was marked, 2 wrong usage, 3 see --strict.

Example: faultline mark sheet.md submissions.zip --roster grades.csv --out filled.csv
`;

const OPTIONS = /** @type {const} */ ({
  roster: { type: "string" },
  out: { type: "string", short: "o" },
  column: { type: "string" },
  match: { type: "string", multiple: true },
  question: { type: "string" },
  strict: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
});

export class UsageError extends Error {}

/**
 * @typedef {object} Order
 * @property {string} sheet
 * @property {string[]} handIns
 * @property {string} [roster]
 * @property {string} [out]
 * @property {boolean} isStrict
 * @property {import("../faultline.js").MarkOptions} options
 */

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    // Node's further sentences are about positional arguments that start with a dash.
    throw new UsageError(/** @type {Error} */ (error).message.split(". ")[0]);
  }
}

/** @param {string} match */
function fileAndStudent(match) {
  const at = match.lastIndexOf("=");
  if (at < 1) throw new UsageError(`--match takes FILE=WHO, and not “${match}”`);
  return [match.slice(0, at), match.slice(at + 1)];
}

/**
 * @param {string[]} args
 * @returns {Order | "help" | "version"}
 */
export function readCommandLine(args) {
  const { values, positionals } = parse(args);
  const [command, sheet, ...handIns] = positionals;
  if (values.help || command === "help") return "help";
  if (values.version) return "version";
  if (command !== "mark") {
    throw new UsageError(command ? `there is no command “${command}”; the only one is “mark”` : "give a command");
  }
  if (handIns.length === 0) throw new UsageError("mark needs a sheet, and then the hand-ins");
  const { roster, out, column, match, question, strict } = values;
  if (question !== undefined && !/^[1-9]\d*$/.test(question)) {
    throw new UsageError(`--question takes a number from 1 on, and not “${question}”`);
  }
  if (roster === undefined && (column !== undefined || match))
    throw new UsageError("--column and --match need --roster");
  const options = {
    column,
    question: question === undefined ? undefined : Number(question),
    matches: match && Object.fromEntries(match.map(fileAndStudent)),
  };
  return { sheet, handIns, roster, out, isStrict: strict ?? false, options };
}
