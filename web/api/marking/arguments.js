// Sorts what a caller has given to `mark` into JSON and files, and puts the result together.
import { bytesOf, checkSize } from "../module.js";

/** @param {unknown} value */
const areBytes = (value) => value instanceof ArrayBuffer || ArrayBuffer.isView(value);

/** @param {any} value */
const isFile = (value) => typeof value?.name === "string" && areBytes(value.bytes);

/**
 * Parts the links from the files, each of which follows its name.
 * @param {any} handIns
 * @returns {[unknown, [string, Uint8Array][]]}
 */
function linksAndFiles(handIns) {
  if (areBytes(handIns)) return ["", [["", bytesOf(handIns)]]];
  if (!Array.isArray(handIns)) return [handIns, []];
  const files = handIns.filter(isFile);
  checkSize(files.reduce((size, { bytes }) => size + bytes.byteLength, 0));
  return [handIns.filter((one) => !isFile(one)), files.map(({ name, bytes }) => [name, bytesOf(bytes)])];
}

/**
 * Gives the arguments that the wasm module takes: the links, the options, the files, the sheet's bytes and the roster's.
 * @param {unknown} handIns
 * @param {any} options
 */
export function markArguments(handIns, options) {
  const [links, files] = linksAndFiles(handIns);
  const plain = options?.constructor === Object ? { ...options } : options;
  const [sheet, roster] = ["sheet", "roster"].map((name) => {
    if (!areBytes(options?.[name])) return undefined;
    delete plain[name];
    return bytesOf(options[name]);
  });
  return [links, plain, files, sheet, roster];
}

/** @param {string} json */
export function marksFrom(json) {
  const marks = JSON.parse(json);
  if (marks.roster_bytes) marks.roster_bytes = Uint8Array.from(marks.roster_bytes);
  return marks;
}
