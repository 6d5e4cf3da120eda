// The calls of faultline.js that run code, for scenes with `python`. The types are in python.d.ts.
import * as faultline from "./faultline.js";
import { startInFrame } from "./python/frame.js";
import { createInterpreter } from "./python/interpreter.js";
import { startInProcess } from "./python/process.js";
import { withPython } from "./python/rounds.js";

const ask = createInterpreter(import.meta.url.startsWith("file:") ? startInProcess : startInFrame);
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...given: Arguments) => Result} call
 * @returns {(...given: Arguments) => Promise<Result>}
 */
const inTurn =
  (call) =>
  async (...given) => {
    // The caller may change the scene while this waits.
    const kept = /** @type {Arguments} */ (
      given.map((one) => (typeof one === "object" ? JSON.parse(JSON.stringify(one)) : one))
    );
    const result = queue.then(() => withPython(() => call(...kept), ask));
    queue = result.catch(() => {});
    return result;
  };

export const solve = inTurn(faultline.solve);
export const trace = inTurn(faultline.trace);
export const counterexample = inTurn(faultline.counterexample);
export const shrink = inTurn(faultline.shrink);
export const exportScene = inTurn(faultline.exportScene);
export const mark = inTurn(faultline.mark);
