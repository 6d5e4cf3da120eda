// The interpreter's side in Node: a bare realm, in the process that web/api/python/child.js runs. That script calls these
// functions and is never called back, so the realm is given nothing of Node's but strings and numbers.
import { makeSnapshot, restore } from "./pyodide.js";
import { files } from "./shell.js";

/** @type {(question: string) => Iterable<string>} */
let answersTo;
/** @type {Iterator<string>} */
let answers;

const realm = {
  /**
   * Gives the room that a file is to be copied into.
   * @param {string} name
   * @param {number} size
   */
  addFile: (name, size) => (files[name] = new Uint8Array(size)),
  makeSnapshot,
  async restore() {
    answersTo = await restore(files.snapshot);
    for (const name of Object.keys(files)) delete files[name];
  },
  /** @param {string} question */
  ask(question) {
    answers = answersTo(question)[Symbol.iterator]();
  },
  /** @returns {string | undefined} */
  nextAnswer: () => answers.next().value,
};

/** @typedef {typeof realm} Realm */

export function serveInRealm() {
  Object.assign(globalThis, { realm });
}
