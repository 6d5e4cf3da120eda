// The calls of faultline.js that run code, for scenes with `python`. The types are in python.d.ts.
import { readyHost, traceArguments } from "./calls.js";
import { wasm } from "./module.js";
import { startInFrame } from "./python/frame.js";
import { createInterpreter } from "./python/interpreter.js";
import { startInProcess } from "./python/process.js";

const host = {
  ...readyHost,
  runPython: createInterpreter(import.meta.url.startsWith("file:") ? startInProcess : startInFrame),
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Calls take turns, because marking ends every interpreter but its own.
 * @param {string} name
 * @param {unknown[]} given
 */
async function text(name, given) {
  // The caller may change the scene while this waits.
  const kept = given.map((one) => (typeof one === "object" ? JSON.parse(JSON.stringify(one)) : one));
  const result = queue.then(() => wasm.call(name, kept, host));
  queue = result.catch(() => {});
  return result;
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

/** @type {(links: unknown, options?: unknown) => Promise<unknown>} */
export const mark = (links, options) => object("mark", [links, options]);
