// Starts Pyodide with the runner in it. Starting from nothing takes seconds, so that is done once, before any of the
// user's code is there, and gives a snapshot of the memory. Every program then gets an interpreter made from that.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import runner from "faultline:runner";

const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const FOLDER = "/faultline/faultline_runner";

/** Past the limit Python gets a MemoryError, where the browser might otherwise end the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** @param {{_makeSnapshot: true} | {_loadSnapshot: Uint8Array}} snapshot */
function load(snapshot) {
  const quiet = () => {};
  // If its module cannot be started, as for want of memory, Pyodide only warns of that and then waits for ever.
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => (console.warn = (cause) => cause instanceof Error && reject(cause)));
  const loading = loadPyodide({
    // Nothing is at this address. The worker and the realm answer for Pyodide's two files themselves.
    indexURL: "WorkerGlobalScope" in globalThis ? "https://python.invalid/" : "/pyodide/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    // The seed keeps the order of a set the same on every visit.
    env: { PYTHONHASHSEED: "0", PYTHONPATH: "/faultline" },
    stdin: () => null,
    stdout: quiet,
    stderr: quiet,
    ...snapshot,
  });
  return Promise.race([loading, failure]);
}

export async function makeSnapshot() {
  const python = await load({ _makeSnapshot: true });
  python.FS.mkdirTree(`${FOLDER}/heaps`);
  for (const [path, text] of Object.entries(runner)) python.FS.writeFile(`${FOLDER}/${path}`, text);
  // Many programs import heapq, which each interpreter would otherwise have to compile again.
  python.runPython("import importlib; importlib.invalidate_caches(); import faultline_runner.calls, heapq");
  return python.makeMemorySnapshot();
}

/**
 * Gives a function that takes a question, and gives the answers to its first few calls one by one.
 * @param {Uint8Array} snapshot
 * @returns {Promise<(question: string) => Iterable<string>>}
 */
export async function restore(snapshot) {
  limitMemory();
  const python = await load({ _loadSnapshot: snapshot });
  return python.pyimport("faultline_runner.calls").answer_question;
}
