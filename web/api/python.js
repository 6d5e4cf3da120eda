// The calls of faultline.js that run code, for scenes with `python`. The types are in python.d.ts.
import { readyHost, traceArguments } from "./calls.js";
import { markArguments, marksFrom } from "./marking/arguments.js";
import { createHelpers } from "./marking/helpers.js";
import { wasm } from "./module.js";
import { createFrameStarter } from "./python/frame.js";
import { createLanes } from "./python/lanes.js";
import { startInProcess } from "./python/process.js";
import { importFromNode, isInNode } from "./start.js";

const runPython = createLanes(isInNode ? () => ({ start: startInProcess }) : createFrameStarter);
const host = { ...readyHost, runPython };

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Calls take turns, because marking ends every interpreter but its own.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/**
 * The caller may change an argument while the call waits for its turn.
 * @param {unknown} given
 */
const copyOf = (given) => (typeof given === "object" ? JSON.parse(JSON.stringify(given)) : given);

/** @type {(name: string, given: unknown[]) => Promise<string>} */
async function text(name, given) {
  const kept = given.map(copyOf);
  return inTurn(() => wasm.call(name, kept, host));
}

/** @type {(name: string, given: unknown[]) => Promise<unknown>} */
const object = async (name, given) => JSON.parse(await text(name, given));

/** @param {unknown} scene */
export const solve = (scene) => object("solve", [scene]);

/** @type {(scene: unknown, from?: number, count?: number) => Promise<unknown>} */
export const trace = (scene, from, count) => object("trace", traceArguments(scene, from, count));

/** @param {unknown} scene */
export const counterexample = (scene) => object("counterexample", [scene]);

/** @param {unknown} scene */
export const shrink = (scene) => object("shrink", [scene]);

/** @type {(scene: unknown, kind: unknown) => Promise<string>} */
export const exportScene = (scene, kind) => text("exportScene", [scene, kind]);

/**
 * A bundler may not bring the script of a thread along, and Node may forbid threads. The helpers then take turns on this
 * thread, while their Python still runs side by side.
 */
async function helpersForOneCall() {
  if (isInNode && (await importFromNode("node:process")).permission?.has("worker") !== false) {
    return createHelpers(runPython);
  }
  /** @type {(index: number, request: Uint8Array) => Promise<Uint8Array>} */
  const askHelper = (index, request) =>
    wasm.help(index, request, { ...readyHost, runPython: (question) => runPython(question, index) });
  return { askHelper, end: () => {} };
}

/**
 * @param {unknown} handIns
 * @param {any} [options]
 */
export async function mark(handIns, options) {
  /** @type {{onProgress?: (done: number, total: number) => void, signal?: AbortSignal}} */
  const { onProgress, signal, ...others } = options ?? {};
  const [links, plain, ...files] = markArguments(handIns, onProgress || signal ? others : options);
  const kept = [copyOf(links), copyOf(plain), ...structuredClone(files)];
  /** @type {(done: number, total?: number) => boolean} */
  const report = (done, total) => {
    if (total !== undefined) onProgress?.(done, total);
    return !signal?.aborted;
  };
  return inTurn(async () => {
    signal?.throwIfAborted();
    const helpers = isInNode ? (await importFromNode("node:os")).availableParallelism() : navigator.hardwareConcurrency;
    const { askHelper, end } = await helpersForOneCall();
    try {
      return marksFrom(await wasm.call("mark", kept, { ...host, report, helpers, askHelper }));
    } finally {
      end();
      signal?.throwIfAborted();
    }
  });
}
