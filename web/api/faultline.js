// Faultline's JavaScript API. The types and their documentation are in faultline.d.ts.
import { loadUnpacker } from "./files.js";
import { loadFrontEnd } from "./front-end.js";
import { bytesOf, wasm } from "./module.js";

/** @import * as Api from "./faultline.d.ts" */

const [checker, unpacker] = await Promise.all([loadFrontEnd(), loadUnpacker()]);
wasm.plugIn("checker", checker);
wasm.plugIn("unpacker", unpacker);

/** @type {typeof Api.solve} */
export const solve = (/** @type {Api.Scene} */ scene) => JSON.parse(wasm.solve(scene));

/** @type {typeof Api.trace} */
export const trace = (scene, from = 0, count = 1000) =>
  JSON.parse(wasm.trace(scene, from, count === Infinity ? Number.MAX_SAFE_INTEGER : count));

/** @type {typeof Api.counterexample} */
export const counterexample = (scene) => JSON.parse(wasm.counterexample(scene));

/** @type {typeof Api.shrink} */
export const shrink = (scene) => JSON.parse(wasm.shrink(scene));

/** @type {typeof Api.link} */
export const link = (scene) => wasm.link(scene);

/** @type {typeof Api.exportScene} */
export const exportScene = (scene, kind) => wasm.exportScene(scene, kind);

/** @type {typeof Api.exercise} */
export const exercise = (order) => JSON.parse(wasm.exercise(order));

/** @type {typeof Api.mark} */
export const mark = (/** @type {string | string[]} */ links, /** @type {Api.MarkOptions | null} */ options = null) =>
  JSON.parse(wasm.mark(links, options));

/** @type {typeof Api.read} */
export const read = (source, options) => JSON.parse(wasm.read(bytesOf(source), options));
