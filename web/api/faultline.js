// Faultline's JavaScript API. The types and their documentation are in faultline.d.ts.
import { bytesOf, call } from "./module.js";

/** @import * as Api from "./faultline.d.ts" */

/** @type {typeof Api.solve} */
export const solve = (/** @type {Api.Scene} */ scene) => JSON.parse(call("solve", [scene]));

/** @type {typeof Api.trace} */
export const trace = (scene, from = 0, count = 1000) =>
  JSON.parse(call("trace", [scene, from, count === Infinity ? Number.MAX_SAFE_INTEGER : count]));

/** @type {typeof Api.counterexample} */
export const counterexample = (scene) => JSON.parse(call("counterexample", [scene]));

/** @type {typeof Api.shrink} */
export const shrink = (scene) => JSON.parse(call("shrink", [scene]));

/** @type {typeof Api.link} */
export const link = (scene) => JSON.parse(call("link", [scene]));

/** @type {typeof Api.exportScene} */
export const exportScene = (scene, kind) => JSON.parse(call("export", [scene, kind]));

/** @type {typeof Api.exercise} */
export const exercise = (order) => JSON.parse(call("exercise", [order]));

/** @type {typeof Api.mark} */
export const mark = (links) => JSON.parse(call("mark", [links]));

/** @type {typeof Api.read} */
export const read = (source, options) => JSON.parse(call("read", [options ?? {}], bytesOf(source)));
